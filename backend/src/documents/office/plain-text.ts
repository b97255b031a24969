import { RelayError } from '../../support/index.ts';
import { cleanText } from '../clean-text.ts';
import { noText } from '../refusals.ts';
import type { OfficeText } from './passage.ts';
import { checkSize, unsupported } from './refusals.ts';

const MARKS = [
  ['utf-8', Buffer.of(0xef, 0xbb, 0xbf)],
  ['utf-16le', Buffer.of(0xff, 0xfe)],
  ['utf-16be', Buffer.of(0xfe, 0xff)],
] as const;
const CONTROL = /[\p{Cc}--[\t\n\v\f\r\x85]]/v;
// Read as plain text, its hidden and deleted words would pass for live ones.
const MARKUP = /^\s*<(?:\?xml|!doctype html|html)\b/i;
const END_OF_FILE = '\x1a';

/** Undefined when the bytes are not text. Text that is not UTF-8 or marked UTF-16 is refused. */
export function readPlainText(bytes: Uint8Array): OfficeText | undefined {
  checkSize('bytes', bytes.length);
  const marked = MARKS.find(([, mark]) => mark.equals(bytes.subarray(0, mark.length)));
  const decoded = new TextDecoder(marked?.[0]).decode(bytes);
  if (CONTROL.test(decoded.endsWith(END_OF_FILE) ? decoded.slice(0, -1) : decoded))
    return undefined;
  if (MARKUP.test(decoded)) throw unsupported('a web page or an XML file');
  checkSize('characters', decoded.length);
  // No older encoding names itself, and a wrong guess turns £ into Ł with no sign of it.
  if (decoded.includes('\ufffd')) {
    throw new RelayError(
      'unsupported_format',
      'The text is not in UTF-8, or has lost characters, so some would be misread.',
      'Open the original, and save it with the encoding UTF-8.',
    );
  }
  const text = cleanText(decoded);
  if (!text) throw noText();
  return { format: 'text', text, clauses: [], hidden: [] };
}
