import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLI_ENTRY, build } from '../../bin/lib/build.js';
import { TERMS, mailWith, pdfOf, scanOf } from '../../test/support/files.ts';

const folder = await mkdtemp(join(tmpdir(), 'relay-read-'));
beforeAll(() => build('backend'));
afterAll(() => rm(folder, { recursive: true }));

/** The built command, with no settings, on a file whose name says nothing true. */
async function read(content) {
  await writeFile(join(folder, 'file.txt'), content);
  const options = { cwd: folder, extendEnv: false, env: {}, reject: false };
  const { stdout, stderr, exitCode } = await execaNode(
    CLI_ENTRY,
    ['read', 'file.txt', '--json'],
    options,
  );
  return { ...JSON.parse(stdout), stderr, exitCode };
}

test('reads a scan, prints only JSON, and exits', async () => {
  expect(await read(await pdfOf([await scanOf(TERMS)]))).toMatchObject({
    text: expect.stringContaining(TERMS[0]),
    ocr: true,
    stderr: '',
    exitCode: 0,
  });
});

test('gives a mail’s kind, subject and attachments', async () => {
  expect(await read(mailWith('this', { 'terms.pdf': '?' }))).toMatchObject({
    text: 'Please see this.',
    ocr: false,
    mailKind: 'ordinary',
    subject: 'Terms',
    attachments: ['terms.pdf'],
  });
});

test('refuses with a code and a failing status', async () => {
  expect(await read('')).toMatchObject({ error: { code: 'no_readable_text' }, exitCode: 1 });
});
