import { slice, type Storage } from '../compound-file.ts';
import { damaged, passwordProtected, unsupported } from '../refusals.ts';

// Offsets and names in this folder are those of Microsoft's [MS-DOC].
const TABLES = {
  styles: 1,
  footnoteReferences: 2,
  footnotes: 3,
  sections: 6,
  headers: 11,
  characterPages: 12,
  paragraphPages: 13,
  fonts: 15,
  settings: 31,
  pieces: 33,
  shapes: 40,
  headerShapes: 41,
  endnoteReferences: 46,
  endnotes: 47,
  textBoxes: 56,
  headerTextBoxes: 58,
  lists: 73,
  listOverrides: 74,
};
const WORD_97 = 0xc0;
const ENCRYPTED = 0x0100;
const SECOND_TABLE = 0x0200;

export type WordFile = ReturnType<typeof openWordFile>;

export function openWordFile(main: Buffer, { streams }: Storage) {
  const flags = main.readUInt16LE(0x0a);
  if (flags & ENCRYPTED) throw passwordProtected();
  if (main.readUInt16LE(2) < WORD_97) throw unsupported('a document from Word 95 or earlier');
  const tables = streams.get(flags & SECOND_TABLE ? '1table' : '0table');
  if (!tables) throw damaged();

  const startOf = (name: keyof typeof TABLES) => main.readUInt32LE(0x9a + TABLES[name] * 8);
  const lengthOf = (name: keyof typeof TABLES) => main.readUInt32LE(0x9e + TABLES[name] * 8);
  return {
    main,
    data: streams.get('data') ?? Buffer.alloc(0),
    table: (name: keyof typeof TABLES) =>
      slice(tables, lengthOf(name) && startOf(name), lengthOf(name)),
    /** For a table that runs on past its stated length. */
    from: (name: keyof typeof TABLES) => tables.subarray(startOf(name)),
  };
}

export interface Span {
  start: number;
  end: number;
}

/** A PLC: positions, then a record of `size` bytes for each span between two of them. */
export function spansOf(plc: Buffer, size: number): (Span & { record: Buffer })[] {
  const count = Math.max(Math.floor((plc.length - 4) / (4 + size)), 0);
  return Array.from({ length: count }, (_, index) => ({
    start: plc.readUInt32LE(index * 4),
    end: plc.readUInt32LE(index * 4 + 4),
    record: slice(plc, (count + 1) * 4 + index * size, size),
  }));
}

export function spanAt<Found extends Span>(spans: Found[], position: number): Found {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const span = spans[middle];
    if (!span || position < span.start) high = middle;
    else if (position >= span.end) low = middle + 1;
    else return span;
  }
  throw damaged();
}

export function cursor(bytes: Buffer, start = 0) {
  let at = start;
  const take = (length: number) => slice(bytes, (at += length) - length, length);
  const short = () => take(2).readUInt16LE();
  return {
    take,
    short,
    long: () => take(4).readUInt32LE(),
    string: () => take(short() * 2).toString('utf16le'),
    hasMore: () => at < bytes.length,
  };
}

export type Cursor = ReturnType<typeof cursor>;
