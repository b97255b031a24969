import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { redact, unredacted } from './index.ts';

const names = ['Jane Fixture'];
const text = '😀 Jane\nFixture shall  pay –\n  in “full”. Jane Fixture’s fee is due.';

it.each([
  ['[PERSON_1] shall pay - in "full".', 'Jane\nFixture shall  pay –\n  in “full”.'],
  [" [PERSON_2]'s\nfee ", 'Jane Fixture’s fee'],
  ['is due.', 'is due.'],
])('locates %j', (quote, original) => {
  const { start, end } = redact(text, { names }).locate(quote);
  expect(text.slice(start, end)).toBe(original);
});

it.each([
  '',
  ' ',
  'Shall pay',
  'shallpay',
  'shall … full',
  'Jane Fixture',
  'PERSON_1] shall',
  '[PERSON_2] shall',
])('does not locate %j', (quote) => {
  expect(redact(text, { names }).locate(quote)).toBeUndefined();
});

it('looks in the string at a path, or else in the longest', () => {
  const redacted = unredacted({ notes: ['a fee'], text: 'the whole fee' });
  expect(redacted.locate('fee')).toEqual({ start: 10, end: 13 });
  expect(redacted.locate('fee', ['notes', 0])).toEqual({ start: 2, end: 5 });
  expect(redacted.locate('fee', ['absent'])).toBeUndefined();
});

it('maps any run of masked words to the text that it stands for', async () => {
  const word = fc.constantFrom(
    'Jane',
    'Zorvath',
    'pays',
    '[X_1]',
    '😀',
    'j@a.example',
    '\n',
    '\u200b',
  );
  const words = (each) => each.trim().split(/\s+/);
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 12 }), fc.nat(12), (pieces, from) => {
      const original = `${pieces.join(' ')} end`;
      const redacted = redact(original, { names });
      const quote = words(redacted.data)
        .slice(-1 - from)
        .join(' ');
      const { start, end } = redacted.locate(quote);
      expect(words(original.slice(start, end))).toEqual(words(redacted.restore(quote)));
    }),
    { seed: 5, numRuns: 500 },
  );
});
