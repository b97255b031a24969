import { decode, WESTERN } from '../code-pages.ts';
import { slice } from '../compound-file.ts';
import { checkSize, damaged } from '../refusals.ts';
import { merge, readProperties, readStyles, SPRM, type Properties } from './properties.ts';
import { cursor, spanAt, spansOf, type WordFile } from './tables.ts';

const PAGE_BYTES = 512;
const ONE_BYTE_TEXT = 0x40000000;
const SHORT_SPRMS = new Map([
  [0x0c, SPRM.listLevel],
  [0x18, SPRM.inTable],
  [0x19, SPRM.endsRow],
  [0x41, SPRM.deleted],
  [0x5c, SPRM.vanished],
  [0x75, SPRM.special],
]);

export type WordText = ReturnType<typeof readText>;

/** Every story's characters in one string, and their properties by position. */
export function readText(file: WordFile) {
  const pieces = readPieces(file);
  const styleOf = readStyles(file);
  const runs = readPages(file, 'characterPages', 1);
  const paragraphs = readPages(file, 'paragraphPages', 13);

  function locate(position: number) {
    const piece = spanAt(pieces, position);
    return { piece, offset: piece.offset + (position - piece.start) * piece.width };
  }

  return {
    characters: pieces.map(({ text }) => text).join(''),

    /** The properties of the paragraph whose mark is here. */
    paragraphAt(position: number): Properties {
      const { piece, offset } = locate(position);
      const { stored } = spanAt(paragraphs, offset);
      const read = cursor(stored);
      const words = stored.length && read.take(1).readUInt8();
      const group = stored.length
        ? read.take(words ? words * 2 - 1 : read.take(1).readUInt8() * 2)
        : stored;
      const own = readProperties(group.subarray(2));
      const moreAt = own.get(SPRM.moreProperties);
      const more = cursor(file.data, moreAt);
      return merge(
        styleOf(piece.changes.get(SPRM.paragraphStyle) ?? (group.length && group.readUInt16LE())),
        moreAt === undefined ? own : readProperties(more.take(more.short())),
        piece.changes,
      );
    },

    /** The properties of the character here, and how far they last. */
    runAt(position: number, inherited: Properties = new Map()) {
      const { piece, offset } = locate(position);
      const { stored, end } = spanAt(runs, offset);
      const own = readProperties(stored.subarray(1, 1 + (stored[0] ?? 0)));
      return {
        end: Math.min(piece.end, position + Math.ceil((end - offset) / piece.width)),
        properties: merge(inherited, styleOf(own.get(SPRM.characterStyle)), own, piece.changes),
      };
    },
  };
}

/** Text is stored in pieces, and a fast save leaves old text between them. */
function readPieces(file: WordFile) {
  const table = cursor(file.table('pieces'));
  const changes: Properties[] = [];
  while (table.take(1)[0] === 1) changes.push(readProperties(table.take(table.short())));

  return spansOf(table.take(table.long()), 8).map(({ start, end, record }, index) => {
    if (index === 0 && start !== 0) throw damaged();
    checkSize('characters', end);
    const stored = record.readUInt32LE(2);
    const width = stored & ONE_BYTE_TEXT ? 1 : 2;
    const offset = width === 1 ? (stored - ONE_BYTE_TEXT) >> 1 : stored;
    const bytes = slice(file.main, offset, (end - start) * width);
    const change = record.readUInt16LE(6);
    const short = SHORT_SPRMS.get((change & 0xff) >> 1);
    return {
      start,
      end,
      offset,
      width,
      text: width === 1 ? decode(bytes, WESTERN) : bytes.toString('utf16le'),
      changes:
        (change & 1 ? changes[change >> 1] : short && new Map([[short, change >> 8]])) ||
        new Map<number, number>(),
    };
  });
}

function readPages(file: WordFile, table: 'characterPages' | 'paragraphPages', size: number) {
  const pages = spansOf(file.table(table), 4);
  if (pages.length * PAGE_BYTES > file.main.length) throw damaged();
  return pages.flatMap(({ record }) => {
    const page = slice(file.main, (record.readUInt32LE() & 0x3fffff) * PAGE_BYTES, PAGE_BYTES);
    const count = page.readUInt8(PAGE_BYTES - 1);
    return spansOf(slice(page, 0, 4 + count * (4 + size)), size).map(({ start, end, record }) => ({
      start,
      end,
      stored: page.subarray(record.readUInt8() * 2 || PAGE_BYTES),
    }));
  });
}
