import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatNumber } from './number-formats.ts';

it.each([
  [1994, 'upperRoman', 'MCMXCIV'],
  [28, 'lowerLetter', 'bb'],
  [28, 'lowerColumn', 'ab'],
  [7, 'decimalZero', '07'],
  [112, 'ordinal', '112th'],
  [23, 'ordinal', '23rd'],
  [121, 'cardinalText', 'One hundred twenty-one'],
  [40, 'ordinalText', 'Fortieth'],
  [22, 'ordinalText', 'Twenty-second'],
  [21, 'chineseCounting', '二十一'],
])('writes %i in %s as %s', (value, format, text) => {
  expect(formatNumber(value, format)).toBe(text);
});

it('never gives two clauses one number', async () => {
  const formats = fc.constantFrom('lowerRoman', 'lowerLetter', 'upperColumn', 'ordinalText');
  const property = fc.property(formats, fc.integer({ min: 1, max: 3000 }), (format, first) => {
    const labels = Array.from({ length: 60 }, (_, index) => formatNumber(first + index, format));
    expect(new Set(labels).size).toBe(60);
  });
  await fc.assert(property, { seed: 4 });
});

it('refuses a style that it does not know, and a number too long to show', () => {
  expect(() => formatNumber(1, 'thaiCounting')).toThrow(/uncommon style/);
  expect(() => formatNumber(2 ** 31, 'lowerLetter')).toThrow(/one clause number/);
});
