import { chosenOption } from '../fields.ts';
import { checkBox } from '../symbols.ts';
import { cursor, type WordFile } from './tables.ts';

const HEADER_BYTES = 0x44;
const FORM_FIELD = 0xffffffff;
const CHECK_BOX = 1;
const DROP_DOWN = 2;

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
  const chosen = chosenOption((bits >> 2) & 0x1f, usual);
  if (kind === CHECK_BOX) return checkBox(chosen === 1);
  // Its format, two help texts and two macros come before the entries.
  for (let left = 5; left > 0; left--) skipString();
  return Array.from({ length: field.take(6).readUInt16LE(2) }, field.string)[chosen] ?? '';
}

/** Width and height in points. */
export function pictureSize({ data }: WordFile, offset: number): number[] {
  const header = data.subarray(offset, offset + HEADER_BYTES);
  if (header.length < HEADER_BYTES || header.readUInt16LE(4) !== HEADER_BYTES) return [0, 0];
  // Twentieths of a point, scaled in thousandths.
  return [28, 30].map((at) => (header.readInt16LE(at) * header.readUInt16LE(at + 4)) / 20_000);
}

export function readFontNames(file: WordFile): string[] {
  const table = cursor(file.table('fonts'));
  if (!table.hasMore()) return [];
  return Array.from({ length: table.take(4).readUInt16LE() }, () => {
    const font = table.take(table.take(1).readUInt8());
    return font.toString('utf16le', 39).split('\0')[0] ?? '';
  });
}
