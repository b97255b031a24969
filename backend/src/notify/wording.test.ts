import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { asSlackText } from './webhook.ts';
import { compose } from './wording.ts';

const unit = fc.constantFrom(...'ab <>&@|:\r\n\0\u2028\u202e');
const title = fc.string({ unit, minLength: 1 });
const line = fc.record({
  title,
  count: fc.integer({ min: 1, max: 5000 }),
  sampleId: fc.uuid(),
});
const lines = fc.array(line, { minLength: 1, maxLength: 60, size: 'max' });
const numberIn = (text) => Number(text.replaceAll(',', ''));

test('whatever the titles, a message is short, keeps its shape and adds up', async () => {
  const property = fc.property(title, lines, (clientName, given) => {
    const place = { clientName, baseUrl: 'https://relay.example' };
    const { subject, text } = compose('requested', given, place);
    const [, breakdown, ending] = text.split('\n\n');
    const counts = breakdown.split('\n').map((row) => numberIn(/^- .*: ([\d,]+)$/.exec(row)[1]));
    const total = given.reduce((sum, { count }) => sum + count, 0);

    expect(subject).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
    expect(numberIn(/([\d,]+) new sign-off/.exec(subject)[1])).toBe(total);
    expect(counts.reduce((sum, count) => sum + count)).toBe(total);
    expect(counts.length).toBeLessThanOrEqual(21);
    expect(ending).toContain('\nhttps://relay.example/app/review');
    expect(asSlackText(text)).not.toMatch(/[<>]|&(?!amp;|lt;|gt;)|@\w/);
  });
  await fc.assert(property, { seed: 1 });
});
