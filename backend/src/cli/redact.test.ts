import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, it, onTestFinished } from 'vitest';
import { redactLines } from './redact-lines.ts';
import { redactInput } from './redact.ts';

async function answer(text, profile = 'person') {
  const [lines, warnings] = [[], []];
  // A byte at a time, so that lines and characters are split between chunks.
  const bytes = Array.from(Buffer.from(text), (byte) => Buffer.of(byte));
  const refusal = await redactLines(
    Readable.from(bytes, { objectMode: false }),
    { names: [], profile },
    { print: async (line) => lines.push(JSON.parse(line)), warn: (each) => warnings.push(each) },
  ).catch((error) => error.problem);
  return { lines, warnings, refusal };
}

it('answers each line with UTF-16 spans, even a contract with no parties', async () => {
  const input =
    '{"id":1,"text":"😀\u2028plain words","names":["Plain Words"]}\r\n\n{"id":"b","text":"none"}';
  expect(await answer(input, 'contract')).toEqual({
    lines: [
      { id: 1, spans: [{ start: 3, end: 14, type: 'PERSON' }] },
      { id: 'b', spans: [] },
    ],
    warnings: [],
    refusal: undefined,
  });
});

it('reports a bad line by its number alone, and answers the rest', async () => {
  const { lines, warnings, refusal } = await answer(
    '{"id":1,"text":""}\n{secret\n{"id":"secret"}\n{"id":4,"text":""}\n',
  );
  expect(lines.map(({ id }) => id)).toEqual([1, 4]);
  expect(warnings).toEqual([expect.stringMatching(/^Line 2:/), expect.stringMatching(/^Line 3:/)]);
  expect(refusal.code).toBe('bad_line');
  expect(JSON.stringify([warnings, refusal])).not.toContain('secret');
});

it('masks a file, keeping only what it is told to', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'relay-redact-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const given = { file: join(folder, 'note.txt'), profile: 'person' };
  await expect(redactInput(given)).rejects.toThrow('could not be opened');
  writeFileSync(given.file, 'Ask Priya on 4 May 2027.\n');
  expect((await redactInput(given)).text).toBe('Ask [NAME_1] on [DATE_1].');
  expect((await redactInput({ ...given, keep: 'dates' })).text).toBe('Ask [NAME_1] on 4 May 2027.');
});
