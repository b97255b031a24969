import { readDocx } from './docx/read-docx.ts';
import type { OfficeText } from './passage.ts';
import { unsupported } from './refusals.ts';
import type { Reading } from './story.ts';
import { openZip } from './zip.ts';

export async function readZipped(bytes: Buffer, reading: Reading): Promise<OfficeText> {
  const archive = await openZip(bytes, reading.meter);
  if (archive.has('_rels/.rels')) return readDocx(archive, reading);
  throw unsupported(archive.has('Index/Document.iwa') ? 'an Apple iWork file' : 'a ZIP archive');
}
