import { decodeHTML } from 'entities';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildBody } from './build-body.ts';

const fill = (template, format, value) =>
  buildBody({ body: { field: template }, formats: { field: format } }, () => value);

const awkward = fc.constantFrom(
  '<',
  '&',
  '"',
  '\r\n',
  '\n',
  '\t',
  '\0',
  '=',
  '@',
  ' ',
  '\u202e',
  '\u2028',
  '\ud83d',
  '👩‍👩‍👧',
  'é',
  'a',
);
const text = fc.oneof(fc.string({ unit: awkward, maxLength: 60 }), fc.string({ unit: 'binary' }));
const max = fc.integer({ min: 12, max: 80 });
const check = (property) => fc.assert(property, { seed: 1, numRuns: 500 });

test.for([
  ['line', /[\p{Cc}\u2028\u202e]/u],
  ['text', /[\0\r\u202e]/],
  ['cell', /^\s*[=+@-]|\p{Cc}/u],
  ['html', /<(?!br>)|"|&(?!\w+;)/],
])(
  'a value written as %s fits, is well formed and holds nothing active',
  async ([as, forbidden]) => {
    await check(
      fc.property(text, max, (value, max) => {
        const { field } = fill('{{ a }} and {{ b }}', { as, max }, value).body;
        expect(field.length).toBeLessThanOrEqual(max);
        expect(field.isWellFormed()).toBe(true);
        expect(field).not.toMatch(forbidden);
      }),
    );
  },
);

test('HTML that has room shows exactly the text', async () => {
  await check(
    fc.property(fc.string({ unit: 'grapheme-ascii' }), (value) => {
      expect(decodeHTML(fill('{{ a }}', { as: 'html', max: 1000 }, value).body.field)).toBe(value);
    }),
  );
});

test('a cut falls between characters and is marked', () => {
  expect(fill('{{ a }}', { as: 'text', max: 12 }, '👩‍👩‍👧👩‍👩‍👧').body.field).toBe('👩‍👩‍👧…');
});

test('an exact value is passed whole or refused', async () => {
  await check(
    fc.property(text, max, (value, max) => {
      const built = fill('{{ a }}', { as: 'exact', max }, value);
      expect(built.ok ? built.body.field : built.reason.code).toBe(
        built.ok ? value : 'unfit_value',
      );
    }),
  );
});

test.for([
  'a@b.example, c@d.example',
  'a@b.example\r\nBcc: c@d.example',
  'A <a@b.example>',
  '',
  null,
])('%j is not one address', (value) => {
  expect(fill('{{ a }}', { as: 'email', max: 254 }, value).ok).toBe(false);
});

test('a lone reference keeps its type, and a value is never read as a template', () => {
  const format = { as: 'line', max: 50 };
  expect(
    [-4, false, null, '{{ b }}'].map((value) => fill('{{ a }}', format, value).body.field),
  ).toEqual([-4, false, null, '{{ b }}']);
});
