import { isOutlookItem, readCompoundFile, withinBounds } from './compound-file.ts';
import { readDoc } from './doc/read-doc.ts';
import type { OfficeText } from './passage.ts';
import { passwordProtected, unsupported } from './refusals.ts';
import type { Reading } from './reading.ts';

const OTHERS = Object.entries({
  workbook: 'an Excel spreadsheet',
  book: 'an Excel spreadsheet',
  'powerpoint document': 'a PowerPoint presentation',
  visiodocument: 'a Visio drawing',
});

/** Undefined for an Outlook item, which is mail. */
export function readCompound(bytes: Buffer, reading: Reading): OfficeText | undefined {
  return withinBounds(() => {
    const root = readCompoundFile(bytes);
    if (isOutlookItem(root)) return undefined;
    if (root.streams.has('encryptedpackage')) throw passwordProtected();
    const main = root.streams.get('worddocument');
    if (main) return readDoc(main, root, reading);
    const other = OTHERS.find(([stream]) => root.streams.has(stream));
    throw unsupported(other?.[1] ?? 'a Windows compound file with no Word document in it');
  });
}
