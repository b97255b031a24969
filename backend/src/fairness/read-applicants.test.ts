import { expect, test } from 'vitest';
import { MOST_BYTES, readApplicants } from './index.ts';

const read = (file, traits) => readApplicants(Buffer.from(file), traits);

test.each([
  ['plain', 'group,selected\nMāori,yes\nMāori,no\n,no'],
  ['a mark and CRLF', '\uFEFFgroup,selected\r\nMāori,1\r\nMāori,0\r\n,0\r\n'],
  ['mixed line ends', 'group,selected\r\nMāori,1\nMāori,0\r,0\r\n'],
  ['a sep line', 'sep=;\ngroup;selected\nMāori;TRUE\nMāori;FALSE\nPrefer not to say;FALSE'],
  [
    'UTF-16 with tabs',
    Buffer.from('\uFEFFgroup\tselected\r\nMāori\tY\r\nMāori\tN\r\n\tN', 'utf16le'),
  ],
  [
    'titles and empty rows',
    '"Q1" hiring, all roles\n,,\n,Group,Selected\n,Māori,Yes\n\n,,\n,Māori,No\n,,No',
  ],
  ['case and spaces', ' SELECTED , Group\u00a0\nyes, "Māori"\n No ,MA\u0304ORI \nno, '],
])('reads a file with %s', (_, file) => {
  expect(read(file).applicants.map(({ traits, selected }) => [traits.group, selected])).toEqual([
    ['Māori', true],
    ['Māori', false],
    [null, false],
  ]);
});

test('reads traits, scores and the model’s outcome, and lists what it left', () => {
  const file = 'Name;Group;Sex;Site;Score;Model selected;Selected\nA;x;f;north;7,5;no;yes';
  expect(read(file, ['Site'])).toEqual({
    applicants: [
      {
        traits: { group: 'x', sex: 'f', site: 'north' },
        score: 7.5,
        modelSelected: false,
        selected: true,
      },
    ],
    ignoredColumns: ['name'],
  });
});

test.each([
  ['group,selected\na,yes\n\nb,secret', /^Line 4: selected is neither/],
  ['group,selected\nsecret,', /^Line 2: selected is empty/],
  ['group,selected\na,yes\nTotal,1', /^Line 3: this looks like a sum/],
  ['selected,group\nyes,secret, other', /^Line 2: there are more values/],
  ['group,selected\na,yes\n"secret,no\nb,no', /^Line 3: a quotation mark/],
  ['group,selected,score\na,yes,"1,234"', /^Line 2: the comma/],
  ['group,selected,score\na,yes,0.5\nb,no,40%', /^Line 3: score is written/],
  ['group,selected,score\na,yes,secret', /^Line 2: score is not/],
  [Buffer.from('group,selected\nsecreté,yes', 'latin1'), /^Line 2: group has a character/],
  ['group,selected,Selected\na,yes,no', /two columns named selected/],
  ['group,selected\n', /no applicants/],
  ['secret,selected\na,yes', /is a header with/],
  ['', /is a header with/],
])('refuses what is unclear without quoting it (%#)', (file, cause) => {
  expect(() => read(file)).toThrow(cause);
  expect(() => read(file)).not.toThrow(/secret/);
});

test('refuses a file past the limit', () => {
  expect(() => read(Buffer.alloc(MOST_BYTES + 1))).toThrow(/larger than 20 MB/);
});
