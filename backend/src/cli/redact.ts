import { once } from 'node:events';
import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { text as readAll } from 'node:stream/consumers';
import { z } from 'zod';
import { DEFAULT_KEEP, KEEPABLE, PROFILES, redact } from '../redaction/index.ts';
import { RelayError } from '../support/index.ts';
import type { Given, Report } from './action.ts';
import { listOf, parseGiven } from './given.ts';
import { redactLines } from './redact-lines.ts';

export async function redactInput(given: Given): Promise<Report | undefined> {
  const { file, profile, keep, name, jsonl } = parseGiven(given, {
    file: z.string().optional(),
    profile: z.enum(PROFILES),
    keep: listOf(z.enum([...KEEPABLE, 'nothing'])).optional(),
    name: z.array(z.string()).default([]),
    jsonl: z.boolean().default(false),
  });
  // With no policy to say that a person's dates and sums are needed, they are masked.
  const usual = profile === 'contract' ? DEFAULT_KEEP.contract : [];
  const options = {
    profile,
    names: name,
    keep: keep?.filter((each) => each !== 'nothing') ?? usual,
  };
  const input = file === undefined ? process.stdin : await openFile(file);

  if (jsonl) {
    await redactLines(input, options, { print, warn: console.error });
    return undefined;
  }
  const [{ masked, spans } = { masked: '', spans: [] }] = redact(
    await readAll(input),
    options,
  ).strings;
  return { json: { text: masked, spans }, text: masked.replace(/\r?\n$/, '') };
}

async function openFile(path: string): Promise<Readable> {
  const file = await open(path).catch(() => undefined);
  if (file && !(await file.stat()).isDirectory()) return file.createReadStream();
  await file?.close();
  throw new RelayError(
    'unreadable_file',
    'The file to redact could not be opened.',
    'Check its path and permissions, or send the text on standard input.',
  );
}

async function print(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}
