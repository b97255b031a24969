export interface Part {
  headers: Record<string, string>;
  body: string;
}

export interface Encoding {
  transfer: '8bit' | 'quoted-printable' | 'base64';
  charset: 'utf-8' | 'iso-8859-1';
}

function quotedPrintable(bytes: Buffer): string {
  const escape = (byte: string) => `=${Buffer.from(byte, 'latin1').toString('hex').toUpperCase()}`;
  return bytes
    .toString('latin1')
    .split('\r\n')
    .map((line) => line.replace(/[^ -<>-~]| $/g, escape))
    .map((line) => line.match(/.{1,75}(?<!=|=.)/g)?.join('=\r\n') ?? '')
    .join('\r\n');
}

/** RFC 2047 words, each short enough for a header line. ASCII is left as it is. */
export function encodeWords(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  const chunks = text.match(/.{1,11}/gsu) ?? [];
  return chunks
    .map((chunk) => `=?UTF-8?B?${Buffer.from(chunk).toString('base64')}?=`)
    .join('\r\n ');
}

export function textPart(subtype: string, content: string, { transfer, charset }: Encoding): Part {
  const text = content.replace(/\r?\n/g, '\r\n');
  const bytes = Buffer.from(text, charset === 'utf-8' ? 'utf8' : 'latin1');
  const encoders = {
    '8bit': () => text,
    'quoted-printable': () => quotedPrintable(bytes),
    base64: () => bytes.toString('base64').replace(/.{76}/g, '$&\r\n'),
  };
  return {
    headers: {
      'Content-Type': `text/${subtype}; charset=${charset}`,
      'Content-Transfer-Encoding': transfer,
    },
    body: encoders[transfer](),
  };
}

export function serialise({ headers, body }: Part): string {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${lines.join('')}\r\n${body}\r\n`;
}

export function multipart(subtype: string, parts: Part[]): Part {
  const boundary = '=_part_boundary';
  return {
    headers: { 'Content-Type': `multipart/${subtype}; boundary="${boundary}"` },
    body: `${parts.map((part) => `--${boundary}\r\n${serialise(part)}`).join('')}--${boundary}--`,
  };
}
