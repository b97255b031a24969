import { inspect } from 'node:util';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { KEEPABLE, PROFILES, redact, unredacted } from './index.ts';

const names = ['Jane Fixture'];
const failure = expect.objectContaining({
  problem: expect.objectContaining({ code: 'redaction_failed' }),
});

it('masks string values alone, with one placeholder for one text', () => {
  const data = { Jane: ['Jane Fixture', { to: 'j@a.example', n: 1 }], z: 'Jane Fixture', y: null };
  expect(redact(data, { names }).data).toEqual({
    Jane: ['[PERSON_1]', { to: '[EMAIL_1]', n: 1 }],
    z: '[PERSON_1]',
    y: null,
  });
});

it('numbers placeholders whatever the order of keys', () => {
  expect(redact({ a: 'Jane', b: 'Fixture' }, { names }).data).toEqual(
    redact({ b: 'Fixture', a: 'Jane' }, { names }).data,
  );
});

it('restores only what this call issued', () => {
  redact('j@a.example', { names });
  const redacted = redact('Jane', { names });
  expect(redacted.restore('Dear [PERSON_1] [sic]')).toBe('Dear Jane [sic]');
  for (const invented of ['[PERSON_2]', '[EMAIL_1]', '[NAME_1]', '[person_1]']) {
    expect(redacted.restore(`Dear ${invented}`)).toBeUndefined();
  }
});

it('never confuses a lookalike with a placeholder', () => {
  const redacted = redact('[PERSON_1] Jane [LITERAL_1]', { names });
  expect(redacted.data).toBe('[LITERAL_1] [PERSON_1] [LITERAL_2]');
  expect(redacted.restore('[LITERAL_2] [LITERAL_1]')).toBe('[LITERAL_1] [PERSON_1]');
});

it('does not show the originals when logged', () => {
  const redacted = redact('Jane', { names });
  expect(inspect(redacted, { showHidden: true }) + JSON.stringify(redacted)).not.toContain('Jane');
});

it('leaves unredacted data as it is', () => {
  const plain = unredacted({ text: 'Jane [ITEM_1]' });
  expect(plain.data).toEqual({ text: 'Jane [ITEM_1]' });
  expect(plain.restore('Jane [ITEM_1]')).toBe('Jane [ITEM_1]');
  expect(plain.restore('[PERSON_1]')).toBeUndefined();
});

it('fails closed on a name that remains or that it cannot look for', () => {
  expect(() => redact('', { names }).assertNoNameIn('"[PERSON_1] FIXTURE"')).toThrow(failure);
  expect(() => redact('Hello', { names: ['a'.repeat(257)] })).toThrow(failure);
});

it('does not mistake its own placeholders for a name', () => {
  expect(redact('Person', { names: ['Person'] }).data).toBe('[PERSON_1]');
});

it('hides every mention and restores any text exactly', async () => {
  const piece = fc.oneof(
    fc.constantFrom(' Jane ', ' FIXTURE ', '[PERSON_1]', '[LITERAL_1]', '[', '_1]', '$&', '\u200b'),
    fc.constantFrom('j@a.example', '07700 900123', 'https://a.example/', 'BA1 2AB', '\n'),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const redacted = redact(pieces.join(''), { names });
      expect(redacted.data).not.toMatch(/jane|fixture/i);
      expect(redacted.restore(redacted.data)).toBe(pieces.join(''));
    }),
    { seed: 4, numRuns: 1000 },
  );
});

it('reports what it masked in each string', () => {
  expect(redact({ mail: { to: ['for Jane'] }, n: 1 }, { names }).strings).toEqual([
    {
      path: ['mail', 'to', 0],
      masked: 'for [PERSON_1]',
      spans: [{ start: 4, end: 8, type: 'PERSON', placeholder: '[PERSON_1]' }],
    },
  ]);
});

it('turns a fault of its own into a refusal', () => {
  const endless = {};
  endless.self = endless;
  expect(() => redact(endless, { names })).toThrow(failure);
});

it.each(['x\njane', 'Fix-\nture', 'ja\u200dne', '"JANE"'])(
  'finds %j in a serialised request',
  (text) => {
    const request = JSON.stringify({ type: 'text', text: JSON.stringify({ text }) });
    expect(() => redact('', { names }).assertNoNameIn(request)).toThrow(failure);
  },
);

it('does not take a request’s fixed parts for a name', () => {
  const fixed = ['claude-test', 'Mark each\nenquiry.'];
  const redacted = redact('From Claude Mark Text', { names: ['Claude Mark Text'] });
  const request = JSON.stringify({ model: fixed[0], system: fixed[1], text: redacted.data });
  expect(() => redacted.assertNoNameIn(request, fixed)).not.toThrow();
  expect(() => redacted.assertNoNameIn(request)).toThrow(failure);
});

it('gives one restorable answer that passes the final scan, under any options', async () => {
  const piece = fc.constantFrom(
    ...['Jane', 'fixture', 'Open Door', 'Ltd', 'Mr', 'between', 'and', 'Zorvath', '14', 'Road'],
    ...[
      '4 May 2027',
      '£5',
      '1234567',
      ' ',
      ' ',
      ' ',
      '\n',
      '("',
      '")',
      ', ',
      '.',
      '-',
      '\u200b',
      '\\',
    ],
  );
  await fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 30 }),
      fc.constantFrom(...PROFILES),
      fc.subarray([...KEEPABLE]),
      (pieces, profile, keep) => {
        const text = `Sample Ltd: ${pieces.join('')}`;
        const options = { names: [...names, 'Open Door Ltd'], profile, keep };
        const redacted = redact(text, options);
        expect(redacted.restore(redacted.data)).toBe(text);
        expect(redact(text, options).data).toBe(redacted.data);
        redacted.assertNoNameIn(JSON.stringify({ text: JSON.stringify(redacted.data) }));
      },
    ),
    { seed: 6, numRuns: 1000 },
  );
});
