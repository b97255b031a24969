const IMAGE = /^(?:\x89PNG\r\n|\xff\xd8\xff|II[*+]\0|MM\0[*+]|GIF8[79]a|RIFF.{4}WEBP)/s;
// Word's old formats and Outlook's messages share this container.
const COMPOUND_FILE = '\xd0\xcf\x11\xe0\xa1\xb1';
const OPENS_WITH_HEADER = /^(?:\xef\xbb\xbf)?(?:From |[\w.-]+[ \t]*:)/;
// A typed memo has From and Subject lines too, but none of these.
const WRITTEN_BY_A_MAILER =
  /^(?:(?:message-id|received|return-path|mime-version|content-type):|from:.{0,400}@)/im;
// Some programs put a few bytes of their own first.
const PDF = /^%PDF-|%PDF-\d\.\d\s*[\r\n](?:%|\d+ \d+ obj)/;

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** What the first bytes say. Names and declared types are often wrong, so they are never asked. */
export function detect(bytes: Uint8Array): 'pdf' | 'image' | 'mail' | 'compound' | 'other' {
  const opening = asBuffer(bytes).toString('latin1', 0, 1024);
  if (opening.startsWith(COMPOUND_FILE)) return 'compound';
  if (IMAGE.test(opening)) return 'image';
  if (OPENS_WITH_HEADER.test(opening)) {
    const [headers = ''] = asBuffer(bytes)
      .toString('latin1', 0, 65_536)
      .split(/\n\r?\n/, 1);
    if (WRITTEN_BY_A_MAILER.test(headers)) return 'mail';
  }
  return !opening.startsWith('PK') && PDF.test(opening) ? 'pdf' : 'other';
}
