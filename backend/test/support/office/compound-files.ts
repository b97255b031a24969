import CFB from 'cfb';
import { z } from 'zod';

/** By path, such as "storage/stream". */
export function compoundFile(streams: Record<string, Buffer>): Buffer {
  const file = CFB.utils.cfb_new();
  for (const [path, content] of Object.entries(streams))
    CFB.utils.cfb_add(file, `/${path}`, content);
  return z.instanceof(Buffer).parse(CFB.write(file, { type: 'buffer' }));
}

function longs(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}

export interface Item {
  /** By MAPI tag. A string is stored as Unicode and a number as a long. */
  properties: Record<string, string | Buffer | number>;
  attachments?: (Item & { message?: Item })[];
}

function itemStreams(
  { properties, attachments = [] }: Item,
  path: string,
  headerBytes: number,
): [string, Buffer][] {
  const entries = Object.entries(properties);
  const fixed = entries.flatMap(([tag, value]) =>
    typeof value === 'number' ? longs(parseInt(tag, 16), 0, value, 0) : [],
  );
  return [
    [`${path}__properties_version1.0`, Buffer.concat([Buffer.alloc(headerBytes), ...fixed])],
    ...entries.flatMap(([tag, value]): [string, Buffer][] =>
      typeof value === 'number'
        ? []
        : [
            [
              `${path}__substg1.0_${tag}`,
              typeof value === 'string' ? Buffer.from(value, 'utf16le') : value,
            ],
          ],
    ),
    ...attachments.flatMap((attachment, index) => {
      const folder = `${path}__attach_version1.0_#${String(index).padStart(8, '0')}/`;
      const inner =
        attachment.message && itemStreams(attachment.message, `${folder}__substg1.0_3701000D/`, 24);
      return [...itemStreams(attachment, folder, 8), ...(inner ?? [])];
    }),
  ];
}

export function msg(item: Item): Buffer {
  return compoundFile(Object.fromEntries(itemStreams(item, '', 32)));
}

/** Properties are SPRMs in hexadecimal, as stored. Those of a paragraph go on the run that ends it. */
export type Run = string | { text: string; character?: string; paragraph?: string };

const PAGE = 512;
const TEXT_AT = 1024;

/** A Word 97 file with one list, "1." over "1.1". Each run has a page of properties to itself. */
export function doc(content: Run[], { flags = 0, version = 0xc1 } = {}): Buffer {
  const runs = content.map((run) => (typeof run === 'string' ? { text: run } : run));
  const text = Buffer.from(runs.map((run) => run.text).join(''), 'utf16le');
  const firstPage = Math.ceil((TEXT_AT + text.length) / PAGE);
  const main = Buffer.alloc((firstPage + runs.length * 2) * PAGE);
  text.copy(main, TEXT_AT);

  const bounds = [TEXT_AT];
  for (const [index, { text, character = '', paragraph = '' }] of runs.entries()) {
    const start = bounds[index] ?? 0;
    bounds.push(start + text.length * 2);
    const stored = [
      [character.length / 2, ...Buffer.from(character, 'hex')],
      [0, Math.ceil(paragraph.length / 4) + 1, 0, 0, ...Buffer.from(paragraph, 'hex')],
    ];
    for (const [kind, properties] of stored.entries()) {
      const page = main.subarray((firstPage + index * 2 + kind) * PAGE);
      longs(start, start + text.length * 2, 32).copy(page);
      page.set(properties, 64);
      page[PAGE - 1] = 1;
    }
  }
  const pages = (kind: number) =>
    longs(...bounds, ...runs.map((_, index) => firstPage + index * 2 + kind));
  const level = (pattern: string) =>
    Buffer.concat([
      longs(1, 0, 0, 0, 0, 0, 0),
      Buffer.from(String.fromCharCode(pattern.length) + pattern, 'utf16le'),
    ]);
  const levels = ['\0.', ...Array<string>(8).fill('\0.\x01')].map(level);
  const tables: [index: number, table: Buffer][] = [
    [1, Buffer.of(4, 0, 0, 0, 10, 0)],
    [12, pages(0)],
    [13, pages(1)],
    [
      33,
      Buffer.concat([
        Buffer.of(2),
        longs(16, 0, text.length / 2),
        Buffer.alloc(2),
        longs(TEXT_AT),
        Buffer.alloc(2),
      ]),
    ],
    [73, Buffer.concat([Buffer.of(1, 0), longs(7, 0, 0, 0, 0, 0, 0), ...levels])],
    [74, longs(1, 7, 0, 0, 0, 0)],
  ];

  let at = 0;
  for (const [index, table] of tables) {
    longs(at, table.length).copy(main, 0x9a + index * 8);
    at += table.length;
  }
  main.writeUInt16LE(0xa5ec, 0);
  main.writeUInt16LE(version, 2);
  main.writeUInt16LE(flags, 0x0a);
  main.writeUInt32LE(text.length / 2, 0x4c);
  return compoundFile({
    WordDocument: main,
    '0Table': Buffer.concat(tables.map(([, table]) => table)),
  });
}
