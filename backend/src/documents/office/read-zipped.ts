import { readDocx } from './docx/read-docx.ts';
import { readOdt } from './odt/read-odt.ts';
import type { OfficeText } from './passage.ts';
import { damaged, unsupported } from './refusals.ts';
import type { Reading } from './reading.ts';
import { openZip } from './zip.ts';

export async function readZipped(bytes: Buffer, reading: Reading): Promise<OfficeText> {
  const archive = await openZip(bytes, reading.meter);
  if (archive.has('_rels/.rels')) return readDocx(archive, reading);
  if (archive.has('content.xml') || archive.has('encrypted-package'))
    return readOdt(archive, reading);
  if (archive.has('word/document.xml')) throw damaged();
  if (archive.has('META-INF/container.xml')) throw unsupported('an EPUB book');
  throw unsupported(archive.has('Index/Document.iwa') ? 'an Apple iWork file' : 'a ZIP archive');
}
