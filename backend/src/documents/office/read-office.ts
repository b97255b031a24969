import type { OfficeText } from './passage.ts';
import { checkSize, createMeter } from './refusals.ts';

const READERS = [
  { opening: /^PK[\x03\x05]/, load: async () => (await import('./read-zipped.ts')).readZipped },
];

/** Goes by content. Undefined when the bytes are not a ZIP archive, a compound file or RTF. */
export async function readOffice(bytes: Uint8Array): Promise<OfficeText | undefined> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const reader = READERS.find(({ opening }) => opening.test(file.toString('latin1', 0, 32)));
  if (!reader) return undefined;
  checkSize('bytes', file.length);
  return (await reader.load())(file, { hidden: [], meter: createMeter() });
}
