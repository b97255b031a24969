import { createHash } from 'node:crypto';
import { decodeWords } from 'postal-mime';
import { RelayError } from '../support/index.ts';
import { cleanLine, cleanText } from './clean-text.ts';
import { detect } from './detect.ts';
import { htmlText } from './html-text.ts';
import { checkLimit, type Spend } from './limits.ts';
import { mailKind } from './mail-kind.ts';
import type { Mail, MailKind } from './mail.ts';
import type { Attachment, Message } from './message.ts';
import { parseRawMail } from './parse-raw-mail.ts';
import { damaged } from './refusals.ts';
import { splitHistory } from './split-history.ts';

export interface ReadMail {
  /** The business key: the same for every delivery of one message. */
  key: string;
  kind: MailKind;
  mail: Mail;
  /** The attachments at any depth that are not themselves messages. Their text is not yet read. */
  files: Attachment[];
}

const ENCRYPTED = /^(?:multipart\/encrypted|application\/(?:x-)?pkcs7-mime)/i;

/** The message in an .eml or .msg file, or nothing if the bytes are neither. */
export async function parseIfMail(bytes: Uint8Array, spend: Spend): Promise<Message | undefined> {
  const format = detect(bytes);
  if (format === 'compound') return (await import('./office/index.ts')).parseMsg(bytes, spend);
  return format === 'mail' ? parseRawMail(bytes, spend) : undefined;
}

/** Works out what a person would read in a message, whichever format it came in. */
export async function interpretMail(message: Message, spend: Spend): Promise<ReadMail> {
  const kind = mailKind(message);
  const { text, history } = splitHistory(readBody(message, spend), message.subject);
  // What a bounce attaches is the firm's own mail, often cut short.
  const { forwarded, files } =
    kind === 'ordinary' ? await openAttachments(message, spend, 1) : { forwarded: [], files: [] };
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
  if (kind === 'ordinary' && !(mail.text || history || mail.subject || mail.attachments.length)) {
    throw new RelayError(
      'no_readable_text',
      'The mail has no subject, visible text or attachment.',
      'Look at it in the inbox, and ask the sender what they meant to send.',
    );
  }
  return { key: id || digest(mail, message.headers.get('date')), kind, mail, files };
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

interface Opened {
  forwarded: Forwarded[];
  files: Attachment[];
}

/** Every message attached at any depth is written out as if it had been forwarded inline. */
async function openAttachments(parent: Message, spend: Spend, depth: number): Promise<Opened> {
  const opened: Opened = { forwarded: [], files: [] };
  for (const attachment of parent.attachments) {
    const message = await parseAttached(attachment, spend);
    if (!message) {
      opened.files.push(attachment);
      continue;
    }
    spend('attachedMessages', 1);
    checkLimit('attachedDepth', depth);
    const heading = [
      '---------- Forwarded message ----------',
      cleanLine(`From: ${message.from.name} <${message.from.address}>`),
      cleanLine(`Date: ${message.headers.get('date') ?? ''}`),
      cleanLine(`Subject: ${message.subject}`),
    ].join('\n');
    const text = `${heading}\n\n${readBody(message, spend)}`;
    const inner = await openAttachments(message, spend, depth + 1);
    opened.forwarded.push({ text, attachments: message.attachments }, ...inner.forwarded);
    opened.files.push(...inner.files);
  }
  return opened;
}

/** Triggers often give an attached message no type, so its content is asked as well. */
async function parseAttached({ mimeType, name, content }: Attachment, spend: Spend) {
  const claimsToBeMail =
    /^message\/(?:rfc822|global)$|ms-outlook$/.test(mimeType) || /\.(?:eml|msg)$/i.test(name);
  try {
    const message = await parseIfMail(content, spend);
    return message ?? (claimsToBeMail ? await parseRawMail(content, spend) : undefined);
  } catch (error) {
    if (!(error instanceof RelayError) || error.problem.code === 'too_large') throw error;
    if (claimsToBeMail) throw damaged('An attached message');
    // A damaged Word file looks like a damaged .msg, and matters only to a step that reads it.
    return undefined;
  }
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
