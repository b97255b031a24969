const LINE_BREAK = /\r\n?|[\v\f\u0085\u2028\u2029]/g;

// Controls, zero-width padding, direction overrides and tag characters show nothing to a reader,
// yet a model reads them. The joiners U+200C and U+200D stay: Persian and emoji need them.
const UNSEEN =
  /[[\p{Cc}\p{Cs}\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]--[\n\t]]/gv;

/** Text that PostgreSQL can store and that is the same however it was carried. */
export function cleanText(text: string): string {
  return text
    .replace(LINE_BREAK, '\n')
    .replace(UNSEEN, '')
    .replaceAll('\u00a0', ' ')
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

export function cleanLine(text: string): string {
  return cleanText(text).replace(/\s+/g, ' ');
}
