import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillAddress } from './fill-address.ts';

const awkward = fc.constantFrom(
  '.',
  '..',
  '/',
  '\\',
  '?',
  '#',
  '&',
  '@',
  '%2e',
  '%',
  '\n',
  '\ud800',
);
const value = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 2 })) });

test('a value arrives whole in its own place, or the address is refused', async () => {
  await fc.assert(
    fc.property(value, (id) => {
      const filled = fillAddress('https://crm.example/a/{{ id }}/b?q={{ id }}&r=1', { id });
      if (filled === undefined) {
        expect(/^(\.+|\s*)$/.test(id) || !id.isWellFormed()).toBe(true);
        return;
      }
      const url = new URL(filled);
      expect([url.origin, url.hash]).toEqual(['https://crm.example', '']);
      expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'a', id, 'b']);
      expect(Object.fromEntries(url.searchParams)).toEqual({ q: id, r: '1' });
    }),
    { seed: 1, numRuns: 1000, examples: [['.'], ['..']] },
  );
});
