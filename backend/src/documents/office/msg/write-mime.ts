import type { Message } from '../../message.ts';

const base64 = (content: string | Uint8Array) => Buffer.from(content).toString('base64');
const encoded = (text: string) => (text ? `=?utf-8?B?${base64(text)}?=` : '');
const BOUNDARY = '=_part';

/** An embedded Outlook item has no bytes of its own. As an .eml it reads like any attached mail. */
export function writeMime({ headers, from, subject, plain, html, attachments }: Message): Buffer {
  const part = (type: string, content: string | Uint8Array, ...more: string[]) => [
    `--${BOUNDARY}`,
    `Content-Type: ${type}`,
    'Content-Transfer-Encoding: base64',
    ...more,
    '',
    base64(content),
  ];
  const isSealed = /pkcs7-mime/i.test(headers.get('content-type') ?? '');
  const lines = [
    'MIME-Version: 1.0',
    `From: ${encoded(from.name)} <${from.address}>`,
    `Subject: ${encoded(subject)}`,
    ...['date', 'message-id'].flatMap((name) =>
      headers.has(name) ? `${name}: ${headers.get(name) ?? ''}` : [],
    ),
    `Content-Type: ${isSealed ? 'application/pkcs7-mime' : `multipart/mixed; boundary="${BOUNDARY}"`}`,
    '',
    ...part(`text/${html ? 'html' : 'plain'}; charset=utf-8`, html || plain),
    ...attachments.flatMap(({ name, mimeType, content }) =>
      part(mimeType, content, `Content-Disposition: attachment; filename="${encoded(name)}"`),
    ),
    `--${BOUNDARY}--`,
  ];
  return Buffer.from(lines.join('\r\n'));
}
