import { RelayError } from '../support/index.ts';
import { type Document, documentSchema } from './document.ts';
import { findClauses } from './find-clauses.ts';
import type { ReadMail } from './interpret-mail.ts';
import { checkLimit } from './limits.ts';
import { inReader } from './readers/pool.ts';
import { type NeedsOcr, fileReply } from './readers/replies.ts';
import { noText } from './refusals.ts';

const SECONDS = 60;
const SECONDS_PER_SCANNED_PAGE = 60;

/**
 * The text of a file, whatever it is called. It is read in full, or refused with
 * `password_protected`, `no_readable_text`, `unsupported_format`, `incomplete` or `too_large`.
 */
export async function readDocument(bytes: Uint8Array): Promise<Document> {
  const read = await readMailOrDocument(bytes);
  if (!('mail' in read)) return read;
  if (read.files.length === 0) return mailAsDocument(read);
  throw new RelayError(
    'incomplete',
    'The file is a mail with attachments, which would go unread.',
    'Send it as a mail, or send the attachment itself.',
  );
}

export async function readMailOrDocument(bytes: Uint8Array): Promise<Document | ReadMail> {
  const opened = await openFile(bytes);
  const read = 'scannedPages' in opened ? await readScan(bytes, opened) : opened;
  if ('text' in read && !read.text) throw noText();
  return read;
}

/** Reads all that needs no OCR. */
export async function openFile(bytes: Uint8Array): Promise<Document | ReadMail | NeedsOcr> {
  if (bytes.byteLength === 0) throw noText();
  checkLimit('bytes', bytes.byteLength);
  return inReader({ task: 'file', given: bytes, seconds: SECONDS }, fileReply);
}

export function readScan(bytes: Uint8Array, { scannedPages }: NeedsOcr): Promise<Document> {
  const seconds = SECONDS + scannedPages * SECONDS_PER_SCANNED_PAGE;
  return inReader({ task: 'scan', given: bytes, seconds }, documentSchema);
}

export function mailAsDocument({ mail }: ReadMail): Document {
  const text = [mail.text, mail.history].filter(Boolean).join('\n\n');
  return { format: 'mail', text, ocr: false, pages: [], clauses: findClauses(text), hidden: [] };
}
