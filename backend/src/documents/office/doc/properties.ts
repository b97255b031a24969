import { checkSize } from '../refusals.ts';
import { cursor, type WordFile } from './tables.ts';

export const SPRM = {
  deleted: 0x0800,
  formData: 0x0806,
  struck: 0x0837,
  struckTwice: 0x2a53,
  vanished: 0x083c,
  special: 0x0855,
  highlight: 0x2a0c,
  colourIndex: 0x2a42,
  position: 0x2a48,
  characterStyle: 0x4a30,
  halfPoints: 0x4a43,
  font: 0x4a4f,
  colour: 0x6870,
  dataOffset: 0x6a03,
  symbol: 0x6a09,
  oldShading: 0x4866,
  shading: 0xca71,
  inTable: 0x2416,
  endsRow: 0x2417,
  endsInnerCell: 0x244b,
  endsInnerRow: 0x244c,
  listLevel: 0x260a,
  paragraphStyle: 0x4600,
  list: 0x460b,
  oldParagraphShading: 0x442d,
  paragraphShading: 0xc64d,
  moreProperties: 0x6646,
  tableDepth: 0x6649,
  titlePage: 0x300a,
  tableDefinition: 0xd608,
};

/** Values by SPRM. Of a long operand only the last six bytes count: a shading's fill and pattern. */
export type Properties = ReadonlyMap<number, number>;

const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, undefined, 3];
const KNOWN = new Set(Object.values(SPRM));
const PARAGRAPH_STYLE = 1;
const CHARACTER_STYLE = 2;

export function readProperties(bytes: Buffer): Map<number, number> {
  const properties = new Map<number, number>();
  for (let at = 0; at + 2 < bytes.length;) {
    const sprm = bytes.readUInt16LE(at);
    at += 2;
    const length =
      OPERAND_BYTES[sprm >> 13] ??
      1 + (sprm === SPRM.tableDefinition ? bytes.readUInt16LE(at) : bytes.readUInt8(at));
    at += length;
    const kept = Math.min(length, 6);
    if (KNOWN.has(sprm) && at <= bytes.length)
      properties.set(sprm, bytes.readUIntLE(at - kept, kept));
  }
  return properties;
}

export function merge(...sets: Properties[]): Properties {
  const merged = new Map<number, number>();
  for (const [sprm, value] of sets.flatMap((set) => [...set])) {
    // A switch may say "as the style has it" (0x80) or "the opposite" (0x81).
    const isRelative = sprm >> 13 === 0 && value >= 0x80;
    merged.set(sprm, isRelative ? (merged.get(sprm) ?? 0) ^ (value & 1) : value);
  }
  return merged;
}

/** Gives all that a style sets, with what it inherits. */
export function readStyles(file: WordFile): (index: number | undefined) => Properties {
  const sheet = cursor(file.table('styles'));
  const header = sheet.take(sheet.short());
  const styles = Array.from({ length: header.readUInt16LE(0) }, () => {
    const bytes = sheet.take(sheet.short());
    return bytes.length ? readStyle(bytes, header.readUInt16LE(2)) : undefined;
  });
  const resolved = new Map<number, Properties>();

  function resolve(index = -1, depth = 0): Properties {
    checkSize('depth', depth);
    const style = styles[index];
    if (!style) return new Map();
    const properties = resolved.get(index) ?? merge(resolve(style.base, depth + 1), style.own);
    resolved.set(index, properties);
    return properties;
  }
  return (index) => resolve(index);
}

function readStyle(bytes: Buffer, fixedLength: number): { base: number; own: Properties } {
  const kind = bytes.readUInt16LE(2) & 0xf;
  const rest = cursor(bytes, fixedLength);
  rest.string();
  rest.short();
  const next = () => {
    const group = rest.take(rest.hasMore() ? rest.short() : 0);
    if (rest.hasMore()) rest.take(group.length % 2);
    return group;
  };
  const groups =
    kind === PARAGRAPH_STYLE
      ? [next().subarray(2), next()]
      : kind === CHARACTER_STYLE
        ? [next()]
        : [];
  return {
    base: bytes.readUInt16LE(2) >> 4,
    own: new Map(groups.flatMap((group) => [...readProperties(group)])),
  };
}
