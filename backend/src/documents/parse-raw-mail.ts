import PostalMime, { type Email } from 'postal-mime';
import { RelayError } from '../support/index.ts';
import { cleanLine } from './clean-text.ts';
import { asBuffer } from './detect.ts';
import { checkLimit, LIMITS, tooLarge, type Limit, type Spend } from './limits.ts';
import { mailKind } from './mail-kind.ts';
import { parseMailbox, toHeaders, type Message } from './message.ts';
import { damaged } from './refusals.ts';

const LINE_FEED = 0x0a;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');
const MAIL_HEADERS = ['from', 'to', 'subject', 'date', 'message-id', 'received', 'mime-version'];
const BOUNDARY = /^multipart\/.*?\bboundary=(?:"([^"]{1,200})"|([^\s;"]{1,200}))/is;
const PARSER_LIMITS = new Map<unknown, Limit>([
  ['EMAXHEADERSIZE', 'headerBytes'],
  ['EMAXPARTCOUNT', 'parts'],
  ['EMAXNESTINGDEPTH', 'partDepth'],
]);

/** Parses RFC 5322 bytes. Attached messages are left as attachments. */
export async function parseRawMail(raw: Uint8Array, spend: Spend): Promise<Message> {
  checkLimit('bytes', raw.byteLength);
  checkOpening(raw);
  spend('lines', countLines(raw));

  const email = await parseMime(BYTE_ORDER_MARK.equals(raw.subarray(0, 3)) ? raw.subarray(3) : raw);
  const headers = toHeaders(email.headers.map(({ key, value }) => [key, value]));
  if (!MAIL_HEADERS.some((name) => headers.has(name))) throw notAMail();

  const message: Message = {
    headers,
    from: parseMailbox(headers.get('from')),
    replyTo: parseMailbox(headers.get('reply-to')),
    subject: cleanLine(email.subject ?? ''),
    plain: email.text ?? '',
    html: email.html ?? '',
    attachments: email.attachments.map(({ filename, mimeType, content }) => ({
      name: cleanLine(filename || `unnamed (${mimeType})`),
      mimeType,
      content: typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content),
    })),
  };
  // Servers often cut a bounce short, and nothing is drawn from one.
  if (lacksLastPart(raw, headers) && mailKind(message) === 'ordinary') throw damaged('The mail');
  return message;
}

/** The parser takes the end of the bytes for the end of the mail. */
function lacksLastPart(raw: Uint8Array, headers: Message['headers']): boolean {
  const [, quoted, bare] = BOUNDARY.exec(headers.get('content-type') ?? '') ?? [];
  const boundary = quoted ?? bare;
  return boundary !== undefined && asBuffer(raw).lastIndexOf(`--${boundary}--`) === -1;
}

async function parseMime(raw: Uint8Array): Promise<Email> {
  try {
    return await PostalMime.parse(raw, {
      forceRfc822Attachments: true,
      maxHeadersSize: LIMITS.headerBytes.most,
      maxPartCount: LIMITS.parts.most,
      maxNestingDepth: LIMITS.partDepth.most,
    });
  } catch (error) {
    const limit = error instanceof Error && 'code' in error && PARSER_LIMITS.get(error.code);
    throw limit ? tooLarge(limit) : error;
  }
}

/** The parser accepts anything, even a JPEG. A mail opens with a header or an mbox "From " line. */
function checkOpening(raw: Uint8Array): void {
  const opening = new TextDecoder().decode(raw.subarray(0, 1000));
  if (!/^(?:From |[\w.-]+[ \t]*:)/.test(opening)) throw notAMail();
  if (/^[^\r\n]*\r+[^\r\n]/.test(opening)) {
    throw new RelayError(
      'unsupported_format',
      'The mail’s lines end in a carriage return alone, so its headers cannot be told apart.',
      'Save it with CRLF or LF line endings.',
    );
  }
}

function countLines(raw: Uint8Array): number {
  let lines = 0;
  let at = raw.indexOf(LINE_FEED);
  while (at !== -1 && lines++ <= LIMITS.lines.most) at = raw.indexOf(LINE_FEED, at + 1);
  return lines;
}

function notAMail(): RelayError {
  return new RelayError(
    'unsupported_format',
    'This is not a mail: it does not open with mail headers.',
    'Send the whole message, headers first, as in an .eml file.',
  );
}
