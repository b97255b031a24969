import type { Mail, MailKind } from './mail.ts';
import { encodeWords, multipart, serialise, textPart, type Encoding, type Part } from './mime.ts';

export const INBOX_ADDRESS = 'hello@fernoak.example';
export const PLAIN: Encoding = { transfer: '8bit', charset: 'utf-8' };

export interface MailOptions {
  reference: string;
  /** What the audit takes the mail for. An order by default, as the default text is. */
  kind?: MailKind;
  from?: string;
  /** The reference is added unless it is already there. */
  subject?: string;
  text?: string;
  /** Given without `text`, the mail is HTML only. */
  html?: string;
  /** Added to the usual headers, or replacing one of the same name. */
  headers?: Record<string, string>;
}

export function bodyPart(
  { text, html }: Pick<MailOptions, 'text' | 'html'>,
  encoding: Encoding,
): Part {
  const plain = textPart(
    'plain',
    text ?? 'I would like to place an order for an oak table.',
    encoding,
  );
  if (html === undefined) return plain;
  const rich = textPart('html', html, encoding);
  return text === undefined ? rich : multipart('alternative', [plain, rich]);
}

export function envelope(options: MailOptions, content: Part): Mail {
  const { reference, kind = 'order', subject = 'Enquiry' } = options;
  const named = Object.entries({
    From: options.from ?? 'Alex Sample <alex.sample@mail.example>',
    To: `"Fern & Oak" <${INBOX_ADDRESS}>`,
    Subject: encodeWords(subject.includes(reference) ? subject : `${subject} [${reference}]`),
    Date: 'Mon, 04 Jan 2027 09:00:00 +0000',
    'Message-ID': `<${reference}@mail.example>`,
    'MIME-Version': '1.0',
    ...content.headers,
    ...options.headers,
  });
  const headers = new Map(named.map((header) => [header[0].toLowerCase(), header]));
  return {
    reference,
    kind,
    messageId: headers.get('message-id')?.[1] ?? '',
    raw: serialise({ headers: Object.fromEntries(headers.values()), body: content.body }),
  };
}

/** One mail, for a test. */
export function composeMail(options: MailOptions): Mail {
  return envelope(options, bodyPart(options, PLAIN));
}
