import { z } from 'zod';
import { LIMITS, mailAsDocument, readMailOrDocument } from '../documents/index.ts';
import type { Given, Report } from './action.ts';
import { parseGiven } from './given.ts';
import { loadFile } from './load-file.ts';

export async function read(given: Given): Promise<Report> {
  const { file } = parseGiven(given, { file: z.string() });
  const found = await readMailOrDocument(await loadFile(file, LIMITS.bytes.most));
  if (!('mail' in found)) return { json: found, text: found.text };

  const document = mailAsDocument(found);
  const { subject, attachments } = found.mail;
  return {
    json: { ...document, mailKind: found.kind, subject, attachments },
    text: `Subject: ${subject}\n\n${document.text}`,
  };
}
