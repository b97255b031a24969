import { cleanLine } from '../../clean-text.ts';
import { asBuffer, detect } from '../../detect.ts';
import { checkLimit, type Spend } from '../../limits.ts';
import {
  firstMailbox,
  parseMailbox,
  toHeaders,
  type Attachment,
  type Message,
} from '../../message.ts';
import { decode } from '../code-pages.ts';
import { isOutlookItem, readCompoundFile, withinBounds, type Storage } from '../compound-file.ts';
import { createMeter, unsupported, type Meter } from '../refusals.ts';
import { readProperties, type Properties } from './properties.ts';
import { readRtfBody } from './rtf-body.ts';
import { writeMime } from './write-mime.ts';

const HEADER_BYTES = { top: 32, embedded: 24, attachment: 8 };
const NOT_MAIL = /^IPM\.(?:Contact|DistList|Appointment|Task$|StickyNote|Activity)/i;
const CLEAR_SIGNED = 'multipart/signed';

/** What Outlook says by an item's class, other mail says in a header. */
const CLASSES: [RegExp, [name: string, value: string]][] = [
  [
    /^REPORT\..*\.IPNN?RN$/i,
    ['content-type', 'multipart/report; report-type=disposition-notification'],
  ],
  [/^REPORT\./i, ['content-type', 'multipart/report; report-type=delivery-status']],
  [/^IPM\.Note\.Rules\.(?:External)?(?:Oof|Reply)Template/i, ['auto-submitted', 'auto-replied']],
  [/^IPM\.Note\.(?:SMIME|Secure|rpmsg\..*)$/i, ['content-type', 'application/pkcs7-mime']],
];

interface Context {
  spend: Spend;
  meter: Meter;
  depth: number;
  codePage?: number;
}

/** Parses an Outlook .msg file. Undefined when the bytes are not one. */
export function parseMsg(bytes: Uint8Array, spend: Spend): Message | undefined {
  if (detect(bytes) !== 'compound') return undefined;
  checkLimit('bytes', bytes.length);
  return withinBounds(() => {
    const root = readCompoundFile(asBuffer(bytes));
    return isOutlookItem(root)
      ? readMessage(root, { spend, meter: createMeter(), depth: 0 })
      : undefined;
  });
}

function readMessage(storage: Storage, context: Context): Message {
  const { depth } = context;
  checkLimit('attachedDepth', depth);
  const item = readProperties(storage, HEADER_BYTES[depth ? 'embedded' : 'top'], context.codePage);
  if (!depth && NOT_MAIL.test(item.text('class')))
    throw unsupported('an Outlook contact, appointment, task or note');
  const headers = readHeaders(item);
  const written = parseMailbox(headers.get('from'));
  // Inside Exchange an address is a directory path, and the SMTP one is kept beside it.
  const address = (['authorSmtp', 'authorAddress', 'senderSmtp', 'senderAddress'] as const)
    .map((name) => item.text(name))
    .find((text) => text.includes('@'));
  const replyTo = parseMailbox(headers.get('reply-to') ?? item.text('replyNames'));

  return {
    headers,
    from: written.address
      ? written
      : firstMailbox([{ name: item.text('authorName') || item.text('senderName'), address }]),
    replyTo: replyTo.address ? replyTo : firstMailbox(),
    subject: cleanLine(item.text('subject')),
    ...readBody(item, context.meter),
    attachments: [...storage.storages]
      .filter(([name]) => name.startsWith('__attach_'))
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([, attached]) => readAttachment(attached, { ...context, codePage: item.codePage })),
  };
}

/** A mail that never left Exchange has no headers, so its properties stand in for them. */
function readHeaders(item: Properties): Message['headers'] {
  const block = item.text('headers');
  checkLimit('headerBytes', block.length);
  const [own = ''] = block.trim().split(/\r?\n\r?\n/);
  const written = own.replace(/\r?\n[ \t]/g, ' ').matchAll(/^([\w-]+):(.*)/gm);
  const entries: [name: string, value: string][] = [
    ...CLASSES.filter(([pattern]) => pattern.test(item.text('class'))).map(([, header]) => header),
    ...written.map(([, name = '', value = '']): [string, string] => [name, value]),
    ['message-id', cleanLine(item.text('messageId'))],
    ['date', item.date('sentAt')?.toUTCString() ?? ''],
  ];
  return toHeaders(entries.filter(([, value]) => value.trim()));
}

/** RTF is read even beside plain text, which has lost the marks of what was hidden. */
function readBody(item: Properties, meter: Meter): Pick<Message, 'plain' | 'html'> {
  const plain = item.text('body') || item.text('reportText');
  const bytes = item.bytes('html');
  const html = bytes
    ? decode(bytes, item.number('internetCodePage') ?? item.codePage)
    : item.text('html');
  const rtf = item.bytes('rtf');
  if (html || !rtf?.length) return { plain, html };
  const rich = readRtfBody(rtf, meter);
  return { plain: rich.plain || plain, html: rich.html };
}

function readAttachment(storage: Storage, context: Context): Attachment {
  context.spend('parts', 1);
  const item = readProperties(storage, HEADER_BYTES.attachment, context.codePage);
  const name = cleanLine(
    item.text('fileName') || item.text('shortFileName') || item.text('displayName'),
  );
  if (item.embedded && isOutlookItem(item.embedded)) {
    const message = readMessage(item.embedded, { ...context, depth: context.depth + 1 });
    const title = name.replace(/\.msg$/i, '') || message.subject || 'message';
    return { name: `${title}.eml`, mimeType: 'message/rfc822', content: writeMime(message) };
  }
  const mimeType =
    /^[\w.+-]+\/[\w.+-]+/.exec(item.text('mimeType'))?.[0].toLowerCase() ??
    'application/octet-stream';
  const content = item.bytes('content') ?? Buffer.alloc(0);
  // Outlook keeps a signed mail's parts, its real attachments among them, as one MIME file.
  if (mimeType === CLEAR_SIGNED) {
    const mail = Buffer.concat([Buffer.from('MIME-Version: 1.0\r\n'), content]);
    return { name: 'signed.eml', mimeType: 'message/rfc822', content: mail };
  }
  return { name: name || `unnamed (${mimeType})`, mimeType, content };
}
