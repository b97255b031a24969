import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { LIMITS, mailAsDocument, readMailOrDocument } from '../documents/index.ts';
import { RelayError, systemCodeOf } from '../support/index.ts';
import type { Given, Report } from './action.ts';
import { parseGiven } from './given.ts';

export async function read(given: Given): Promise<Report> {
  const { file } = parseGiven(given, { file: z.string() });
  const found = await readMailOrDocument(await load(file));
  if (!('mail' in found)) return { json: found, text: found.text };

  const document = mailAsDocument(found);
  const { subject, attachments } = found.mail;
  return {
    json: { ...document, mailKind: found.kind, subject, attachments },
    text: `Subject: ${subject}\n\n${document.text}`,
  };
}

/** Stops one byte past the limit, which is enough for the file to be refused. */
async function load(file: string): Promise<Buffer> {
  try {
    return await buffer(createReadStream(file, { end: LIMITS.bytes.most }));
  } catch (error) {
    const message = `${file} cannot be opened (${systemCodeOf(error) ?? 'no reason given'}).`;
    throw new RelayError('file_not_opened', message, 'Give the path of a file that you may read.');
  }
}
