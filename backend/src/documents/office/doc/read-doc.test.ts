import { expect, it } from 'vitest';
import { doc } from '../../../../test/support/office/compound-files.ts';
import { readOffice } from '../index.ts';

const DELETED = '000801';
const VANISHED = '3c0801';
const WHITE = '7068ffffff00';
const IN_TABLE = '162401';
const ENDS_ROW = '172401';
const clause = (text, depth = 0, character = '') => ({
  text: `${text}\r`,
  paragraph: `0b4601000a260${depth}`,
  character,
});
const read = (...runs) => readOffice(doc(runs));

it('numbers clauses as they stand once deletions are accepted', async () => {
  expect(
    await read(clause('Fees'), clause('Old', 1, DELETED), clause('Due', 1), clause('Term')),
  ).toEqual({
    format: 'doc',
    text: '1. Fees\n1.1 Due\n2. Term',
    clauses: [
      { label: '1.', start: 0 },
      { label: '1.1', start: 8 },
      { label: '2.', start: 16 },
    ],
    hidden: [],
  });
});

it('leaves out deleted and unseen text', async () => {
  const runs = [
    '£',
    { text: '100', character: DELETED },
    '200',
    { text: 'a', character: VANISHED },
    { text: 'b', character: WHITE },
    '\r',
  ];
  expect(await read(...runs)).toMatchObject({ text: '£200', hidden: ['ab'] });
});

it('gives fields’ results and keeps cells apart', async () => {
  const cells = [
    { text: '10\x0720\x07', paragraph: IN_TABLE },
    { text: '\x07', paragraph: IN_TABLE + ENDS_ROW },
  ];
  expect((await read('See \x13 REF a \x144.2\x15\r', ...cells, 'End\r')).text).toBe(
    'See 4.2\n10 | 20\nEnd',
  );
});

it('refuses numbers that it cannot reproduce', async () => {
  await expect(read({ text: 'Fees\r', paragraph: '0b46ff07' })).rejects.toMatchObject({
    problem: { code: 'incomplete', suggestion: 'Save it as DOCX or PDF.' },
  });
});
