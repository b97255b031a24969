import { asBuffer } from '../detect.ts';
import type { OfficeText } from './passage.ts';
import { startReading } from './reading.ts';
import { checkSize } from './refusals.ts';

/** By a file's first bytes, in hexadecimal. RTF may follow a byte order mark or blank lines. */
const READERS = [
  {
    opening: /^504b(?:0304|0506)/,
    load: async () => (await import('./read-zipped.ts')).readZipped,
  },
  { opening: /^d0cf11e0/, load: async () => (await import('./read-compound.ts')).readCompound },
  {
    opening: /^(?:efbbbf)?(?:0[9ad]|20)*7b5c7274/,
    load: async () => (await import('./rtf/read-rtf.ts')).readRtf,
  },
];

/** Reads DOCX, .doc, RTF or ODT, going by content. Undefined when the bytes are something else. */
export async function readOffice(bytes: Uint8Array): Promise<OfficeText | undefined> {
  const file = asBuffer(bytes);
  const reader = READERS.find(({ opening }) => opening.test(file.toString('hex', 0, 64)));
  if (!reader) return undefined;
  checkSize('bytes', file.length);
  return (await reader.load())(file, startReading());
}
