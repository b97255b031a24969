import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAddresses } from './read-addresses.ts';

const read = (text, column) => readAddresses(Buffer.from(text), column);

test('every address comes back, however a spreadsheet saved it', async () => {
  const address = fc.stringMatching(/^[a-zé][a-z0-9+_']{0,8}$/).map((name) => `${name}@m.example`);
  await fc.assert(
    fc.property(
      fc.array(address, { minLength: 1 }),
      fc.constantFrom(',', ';', '\t'),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.constantFrom('utf8', 'utf16le'),
      fc.boolean(),
      (addresses, gap, end, encoding, hasHeader) => {
        const rows = addresses.map((each) => `"Sample, A"${gap}${each}`);
        const text = [...(hasHeader ? [`Name${gap}Mail`] : []), ...rows, gap, ''].join(end);
        expect(readAddresses(Buffer.from(`\uFEFF${text}`, encoding))).toEqual(addresses);
      },
    ),
    { seed: 1 },
  );
});

test('takes an address out of a link or from beside a name', () => {
  expect(read('Ann <a@m.example>\nmailto:b@m.example \n')).toEqual(['a@m.example', 'b@m.example']);
});

test('refuses what it would have to guess at, without quoting it', () => {
  const two = 'Mail,Added by\na@m.example,staff@m.example';
  expect(() => read(two)).toThrow('More than one column');
  expect(read(two, 'mail')).toEqual(['a@m.example']);
  expect(() => read(two, 'post')).toThrow('No column');
  expect(() => read('Mail\na@m.example\n\nb at m.example')).toThrow(/^Row 4 does not hold/);
  expect(() => readAddresses(Buffer.from('é@m.example', 'latin1'))).toThrow('Row 1');
  expect(() => read('"a@m.example')).toThrow('cannot be read');
  expect(() => read('')).toThrow('no mail address');
});
