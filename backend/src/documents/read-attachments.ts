import { RelayError } from '../support/index.ts';
import type { Document, ReadFile } from './document.ts';
import { checkLimit } from './limits.ts';
import type { Attachment } from './message.ts';
import { mailAsDocument, openFile, readScan } from './read-document.ts';
import { noText } from './refusals.ts';

/** 500 by 300. A signature's logo or banner is smaller, and a legible page is several times that. */
const LOGO_PIXELS = 150_000;
const SEAL = /^application\/(?:(?:x-)?pkcs7|pgp)-signature$/;

/** The text of a mail's attachments, logos apart. One that cannot be read refuses them all. */
export async function readAttachments(files: Attachment[]): Promise<ReadFile[]> {
  checkLimit('attachments', files.length);
  const read: ReadFile[] = [];
  let characters = 0;
  for (const { name, mimeType, content } of files) {
    if (SEAL.test(mimeType)) continue;
    const document = await readAttachment(content).catch(blameAnAttachment);
    if (!document) continue;
    checkLimit('characters', (characters += document.text.length));
    read.push({ name, ...document });
  }
  return read;
}

async function readAttachment(bytes: Uint8Array): Promise<Document | undefined> {
  const opened = await openFile(bytes);
  if ('mail' in opened) return mailAsDocument(opened);
  if ('pixels' in opened && (opened.pixels ?? Infinity) <= LOGO_PIXELS) return undefined;
  const document = 'scannedPages' in opened ? await readScan(bytes, opened) : opened;
  // A photograph stays, as a scan with no text, so that a person looks at it.
  if (!document.text && document.format !== 'image') throw noText();
  return document;
}

function blameAnAttachment(error: unknown): never {
  if (!(error instanceof RelayError)) throw error;
  const { code, message, suggestion } = error.problem;
  throw new RelayError(code, `An attachment could not be read. ${message}`, suggestion);
}
