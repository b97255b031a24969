import { detect } from '../detect.ts';
import type { Document } from '../document.ts';
import { findClauses } from '../find-clauses.ts';
import { type ReadMail, interpretMail, parseIfMail } from '../interpret-mail.ts';
import { createAllowance } from '../limits.ts';
import type { Message } from '../message.ts';
import { parseRawMail } from '../parse-raw-mail.ts';
import { unknownFormat } from '../refusals.ts';
import type { NeedsOcr } from './replies.ts';
import { becomeReader } from './watchdog.ts';

// Only reader processes load this file. Each format's libraries load when a file first needs them.

becomeReader();

export async function mail(given: Uint8Array | Message): Promise<ReadMail> {
  const spend = createAllowance();
  if (!(given instanceof Uint8Array)) return interpretMail(given, spend);
  const message = (await parseIfMail(given, spend)) ?? (await parseRawMail(given, spend));
  return interpretMail(message, spend);
}

export async function file(bytes: Uint8Array): Promise<Document | ReadMail | NeedsOcr> {
  const format = detect(bytes);
  if (format === 'pdf') return (await import('../pdf/read-pdf.ts')).readTextPdf(bytes);
  if (format === 'image') return (await import('../scans/read-image.ts')).measureImage(bytes);

  const spend = createAllowance();
  const message = await parseIfMail(bytes, spend);
  if (message) return interpretMail(message, spend);

  const { readOffice, readPlainText } = await import('../office/index.ts');
  const read = (await readOffice(bytes)) ?? readPlainText(bytes);
  if (!read) throw unknownFormat();
  // Many contracts mix automatic numbers with typed ones.
  const byStart = new Map([...findClauses(read.text), ...read.clauses].map((at) => [at.start, at]));
  const clauses = [...byStart.values()].sort((a, b) => a.start - b.start);
  return { ...read, ocr: false, pages: [], clauses };
}

export async function scan(bytes: Uint8Array): Promise<Document> {
  const { withOcr } = await import('../scans/ocr.ts');
  const read =
    detect(bytes) === 'pdf'
      ? (await import('../pdf/read-pdf.ts')).readScannedPdf
      : (await import('../scans/read-image.ts')).readImage;
  return withOcr((ocr) => read(bytes, ocr));
}
