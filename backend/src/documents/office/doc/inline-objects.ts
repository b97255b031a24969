import { slice } from '../compound-file.ts';
import { checkPicture } from '../refusals.ts';
import { checkBox } from '../symbols.ts';
import { cursor, type WordFile } from './tables.ts';

const HEADER_BYTES = 0x44;
const FORM_FIELD = 0xffffffff;
const CHECK_BOX = 1;
const DROP_DOWN = 2;
export const AS_DEFAULT = 25;

/** The state of a form field's check box or drop-down list. Links keep other data in this place. */
export function formValue({ data }: WordFile, offset: number): string {
  const field = cursor(data, offset + HEADER_BYTES);
  if (field.long() !== FORM_FIELD) return '';
  const bits = field.short();
  const kind = bits & 3;
  if (kind !== CHECK_BOX && kind !== DROP_DOWN) return '';
  const skipString = () => field.take(field.short() * 2 + 2);
  field.take(4);
  skipString();
  const usual = field.short();
  const result = (bits >> 2) & 0x1f;
  const chosen = result === AS_DEFAULT ? usual : result;
  if (kind === CHECK_BOX) return checkBox(chosen === 1);
  // Its format, two help texts and two macros come before the entries.
  for (let left = 5; left > 0; left--) skipString();
  return Array.from({ length: field.take(6).readUInt16LE(2) }, field.string)[chosen] ?? '';
}

export function checkInlinePicture({ data }: WordFile, offset: number): void {
  if (offset + HEADER_BYTES > data.length) return;
  const header = slice(data, offset, HEADER_BYTES);
  if (header.readUInt16LE(4) !== HEADER_BYTES) return;
  // Twentieths of a point, scaled in thousandths.
  const side = (at: number) => (header.readInt16LE(at) * header.readUInt16LE(at + 4)) / 20_000;
  checkPicture(side(28), side(30));
}

export function readFontNames(file: WordFile): string[] {
  const table = cursor(file.table('fonts'));
  if (!table.hasMore()) return [];
  return Array.from({ length: table.take(4).readUInt16LE() }, () => {
    const font = table.take(table.take(1).readUInt8());
    return font.toString('utf16le', 39).split('\0')[0] ?? '';
  });
}
