import { detect } from './detect.ts';
import { type ReadMail, interpretMail } from './interpret-mail.ts';
import { checkLimit, createAllowance } from './limits.ts';
import type { Attachment, Message } from './message.ts';
import { parseRawMail } from './parse-raw-mail.ts';
import { parseTriggerItem } from './parse-trigger-item.ts';
import { inReader } from './readers/pool.ts';
import { mailReply } from './readers/replies.ts';

/** The bytes of an .eml or .msg file, or the item of n8n's IMAP, Gmail or Outlook trigger. */
export type MailSource = { raw: Uint8Array } | { parsed: unknown; attachments?: Attachment[] };

/** With no HTML and no attachments, all the work is linear in this. */
const SMALL = 16 * 1024;

/** Throws `unsupported_format`, `no_readable_text`, `incomplete` or `too_large`. */
export async function readMail(source: MailSource): Promise<ReadMail> {
  const spend = createAllowance();
  if ('parsed' in source) {
    const message = parseTriggerItem(source.parsed, source.attachments ?? []);
    checkLimit(
      'bytes',
      message.attachments.reduce((sum, { content }) => sum + content.byteLength, 0),
    );
    return isCheap(message) ? interpretMail(message, spend) : inMailReader(message);
  }

  const { raw } = source;
  checkLimit('bytes', raw.byteLength);
  if (raw.byteLength > SMALL || detect(raw) === 'compound') return inMailReader(raw);
  const message = await parseRawMail(raw, spend);
  return isCheap(message) ? interpretMail(message, spend) : inMailReader(message);
}

function isCheap({ html, plain, attachments }: Message): boolean {
  return !html && plain.length <= SMALL && attachments.length === 0;
}

function inMailReader(mail: Uint8Array | Message): Promise<ReadMail> {
  return inReader({ task: 'mail', given: mail, seconds: 30 }, mailReply);
}
