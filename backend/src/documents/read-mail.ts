import { createHash } from 'node:crypto';
import { decodeWords } from 'postal-mime';
import { RelayError } from '../support/index.ts';
import { cleanLine, cleanText } from './clean-text.ts';
import { htmlText } from './html-text.ts';
import { checkLimit, createAllowance, type Spend } from './limits.ts';
import { mailKind } from './mail-kind.ts';
import type { Mail, MailKind } from './mail.ts';
import type { Attachment, Message } from './message.ts';
import { parseRawMail } from './parse-raw-mail.ts';
import { parseTriggerItem } from './parse-trigger-item.ts';
import { splitHistory } from './split-history.ts';

/** The bytes of an .eml file, or the JSON item of n8n's IMAP, Gmail or Outlook trigger. */
export type MailSource = { raw: Uint8Array } | { parsed: unknown };

export interface ReadMail {
  /** The business key: the same for every delivery of one message. */
  key: string;
  kind: MailKind;
  mail: Mail;
}

const ENCRYPTED = /^(?:multipart\/encrypted|application\/(?:x-)?pkcs7-mime)/i;

/** Throws `unsupported_format`, `no_readable_text` or `too_large`. */
export async function readMail(source: MailSource): Promise<ReadMail> {
  const spend = createAllowance();
  const message =
    'raw' in source ? await parseRawMail(source.raw, spend) : parseTriggerItem(source.parsed);
  const kind = mailKind(message);
  const { text, history } = splitHistory(readBody(message, spend), message.subject);
  // What a bounce attaches is the firm's own mail, often cut short.
  const forwarded = kind === 'message' ? await readAttachedMessages(message, spend, 1) : [];
  const id = readMessageId(message);

  const mail: Mail = {
    from: message.from.address,
    fromName: message.from.name,
    replyTo: message.replyTo.address || message.from.address,
    subject: message.subject,
    messageId: id && `<${id}>`,
    text: [text, ...forwarded.map((attached) => attached.text)].join('\n\n').trim(),
    history,
    attachments: [message, ...forwarded].flatMap(({ attachments }) =>
      attachments.map(({ name }) => name),
    ),
  };
  if (kind === 'message' && !(mail.text || history || mail.subject || mail.attachments.length)) {
    throw new RelayError(
      'no_readable_text',
      'The mail has no subject, visible text or attachment.',
      'Look at it in the inbox, and ask the sender what they meant to send.',
    );
  }
  return { key: id || digest(mail, message.headers.get('date')), kind, mail };
}

/** HTML comes first because it is what a person sees: the plain part may be a stub, or differ. */
function readBody({ headers, html, plain }: Message, spend: Spend): string {
  if (ENCRYPTED.test(headers.get('content-type') ?? '')) {
    throw new RelayError(
      'no_readable_text',
      'The mail is sealed with S/MIME or PGP.',
      'Open it in a mail program that has the key, and forward it as ordinary mail.',
    );
  }
  spend('bodyCharacters', Math.max(html.length, plain.length));
  return (html && cleanText(htmlText(html, spend))) || cleanText(plain);
}

type Forwarded = Pick<Message, 'attachments'> & { text: string };

/** Every message attached at any depth, written out as if it had been forwarded inline. */
async function readAttachedMessages(
  parent: Message,
  spend: Spend,
  depth: number,
): Promise<Forwarded[]> {
  const found: Forwarded[] = [];
  for (const { content } of parent.attachments.filter(isMessage)) {
    spend('attachedMessages', 1);
    checkLimit('attachedDepth', depth);
    const message = await parseRawMail(content, spend);
    const heading = [
      '---------- Forwarded message ----------',
      cleanLine(`From: ${message.from.name} <${message.from.address}>`),
      cleanLine(`Date: ${message.headers.get('date') ?? ''}`),
      cleanLine(`Subject: ${message.subject}`),
    ].join('\n');
    found.push(
      { text: `${heading}\n\n${readBody(message, spend)}`, attachments: message.attachments },
      ...(await readAttachedMessages(message, spend, depth + 1)),
    );
  }
  return found;
}

function isMessage({ mimeType, name }: Attachment): boolean {
  return /^message\/(?:rfc822|global)$/.test(mimeType) || /\.eml$/i.test(name);
}

function readMessageId({ headers }: Message): string {
  const header = headers.get('message-id') ?? '';
  checkLimit('headerBytes', header.length);
  const value = cleanLine(decodeWords(header));
  return (/<([^<>]*)>/.exec(value)?.[1] ?? value).replace(/[ <>]/g, '');
}

function digest(mail: Mail, date = ''): string {
  // Triggers spell one date in different ways. One with no zone would depend on this server's.
  const instant = /[+-]\d{4}|GMT|UTC?\b|Z$/.test(date) ? Date.parse(date) : NaN;
  const sent = Number.isNaN(instant) ? cleanLine(date) : instant;
  const { from, replyTo, subject, text, history, attachments } = mail;
  const identity = JSON.stringify([from, replyTo, sent, subject, text, history, attachments]);
  return `sha256:${createHash('sha256').update(identity).digest('hex')}`;
}
