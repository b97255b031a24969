import { decodeWords } from 'postal-mime';
import { z } from 'zod';
import { RelayError } from '../support/index.ts';
import { cleanLine } from './clean-text.ts';
import { checkLimit } from './limits.ts';
import { firstMailbox, parseMailbox, toHeaders, type Attachment, type Message } from './message.ts';

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');
const mailbox = z.object({ name: text, address: text });
const addressList = z.object({ value: z.array(mailbox) }).nullish();
const recipient = z.object({ emailAddress: mailbox });

/** IMAP with Format "Resolved" and Gmail with Simplify off: both are mailparser's output. */
const resolvedItem = z
  .object({
    headers: z.record(z.string(), z.string()),
    html: z.union([z.string(), z.literal(false)]).optional(),
    text: z.string().nullish(),
    subject: text,
    from: addressList,
    replyTo: addressList,
  })
  .refine((item) => item.html !== undefined || item.text !== undefined)
  .transform((item): Message => ({
    // Each value is the header's whole line, name included.
    headers: toHeaders(
      Object.entries(item.headers).map(([name, line]) => [name, line.slice(line.indexOf(':') + 1)]),
    ),
    from: firstMailbox(item.from?.value),
    replyTo: firstMailbox(item.replyTo?.value),
    subject: cleanLine(item.subject),
    // mailparser makes a missing plain part from the HTML, hidden text and all.
    plain: item.html ? '' : (item.text ?? ''),
    html: item.html || '',
    attachments: [],
  }));

/** IMAP with Format "Simple", which holds the whole body. */
const imapSimpleItem = z
  .object({
    textPlain: z.string(),
    textHtml: z.string(),
    metadata: z.record(z.string(), z.string()).default({}),
    from: text,
    subject: text,
    date: text,
  })
  .transform((item): Message => {
    const headers = toHeaders([['date', item.date], ...Object.entries(item.metadata)]);
    const replyTo = headers.get('reply-to') ?? '';
    checkLimit('headerBytes', item.from.length + item.subject.length + replyTo.length);
    return {
      headers,
      from: parseMailbox(item.from),
      replyTo: parseMailbox(replyTo),
      subject: cleanLine(decodeWords(item.subject)),
      plain: item.textPlain,
      html: item.textHtml,
      attachments: [],
    };
  });

/** Outlook with Output "Raw", or with these fields selected: a Microsoft Graph message. */
const outlookItem = z
  .object({
    body: z.object({ contentType: z.string().toLowerCase(), content: z.string() }),
    from: recipient.nullable(),
    subject: z.string().nullable(),
    internetMessageId: z.string().nullable(),
    replyTo: z.array(recipient),
    sentDateTime: text,
    internetMessageHeaders: z.array(z.object({ name: z.string(), value: text })).default([]),
  })
  .transform(({ body, ...item }): Message => ({
    headers: toHeaders([
      ['message-id', item.internetMessageId ?? ''],
      ['date', item.sentDateTime],
      ...item.internetMessageHeaders.map(({ name, value }): [string, string] => [name, value]),
    ]),
    from: firstMailbox(item.from ? [item.from.emailAddress] : []),
    replyTo: firstMailbox(item.replyTo.map(({ emailAddress }) => emailAddress)),
    subject: cleanLine(item.subject ?? ''),
    plain: body.contentType === 'html' ? '' : body.content,
    html: body.contentType === 'html' ? body.content : '',
    attachments: [],
  }));

const wholeItem = z.union([resolvedItem, imapSimpleItem, outlookItem]);

/** Items that hold part of a mail, each known by fields that only its trigger emits. */
const PARTIAL_ITEMS = [
  {
    fields: ['snippet'],
    message: 'The Gmail item holds only a snippet of the mail.',
    suggestion: 'In the Gmail Trigger, turn Simplify off.',
  },
  {
    fields: ['bodyPreview', 'conversationId', 'internetMessageId', '@odata.etag'],
    message: 'The Outlook item holds only a preview of the mail, or only some of its fields.',
    suggestion: 'In the Microsoft Outlook Trigger, set Output to Raw.',
  },
  {
    fields: ['raw'],
    message: 'The IMAP item holds the body of the mail without its headers.',
    suggestion: 'In the Email Trigger (IMAP), set Format to Resolved.',
  },
];

const saysItHasAttachments = z.object({ hasAttachments: z.literal(true) });

/** Outlook says so. The others show it only as a forward of several parts with nothing quoted. */
function lacksAttachments(item: unknown, { headers, subject, plain, html }: Message): boolean {
  return (
    saysItHasAttachments.safeParse(item).success ||
    (/^multipart\/mixed/i.test(headers.get('content-type') ?? '') &&
      /^fwd?:/i.test(subject) &&
      !/\bFrom:/.test(html || plain))
  );
}

/** Parses the JSON item of n8n's IMAP, Gmail or Outlook trigger. Its binaries are the attachments. */
export function parseTriggerItem(item: unknown, binaries: Attachment[]): Message {
  const message = wholeItem.safeParse(item).data;
  if (message && binaries.length === 0 && lacksAttachments(item, message)) {
    throw new RelayError(
      'unsupported_format',
      'The mail has attachments, which may hold the message itself, and the item came without them.',
      'In the trigger, turn Download Attachments on, and keep the item’s binary data.',
    );
  }
  if (message) {
    checkLimit('parts', binaries.length);
    const attachments = binaries.map((each) => ({
      ...each,
      name: cleanLine(each.name || `unnamed (${each.mimeType})`),
    }));
    return { ...message, attachments };
  }

  const present = typeof item === 'object' && item !== null ? item : {};
  const partial = PARTIAL_ITEMS.find(({ fields }) => fields.some((field) => field in present));
  throw new RelayError(
    'unsupported_format',
    partial?.message ?? 'The item is not a mail from n8n’s IMAP, Gmail or Outlook trigger.',
    partial?.suggestion ?? 'Pass the trigger’s item unchanged, or send the raw message.',
  );
}
