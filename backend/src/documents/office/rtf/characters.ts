import { decode, WESTERN } from '../code-pages.ts';
import { isSymbolFont } from '../symbols.ts';
import { groups, isControl, isGroup, valueOf, type Control, type Group } from './parse-rtf.ts';

const CODE_PAGES: Record<number, number> = {
  0: 1252,
  77: 10000,
  78: 932,
  79: 949,
  80: 936,
  81: 950,
  84: 10006,
  88: 10029,
  89: 10007,
  128: 932,
  129: 949,
  130: 1361,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
  254: 437,
  255: 850,
};
const PLATFORMS = Object.entries({ mac: 10000, pc: 437, pca: 850 });
const CHARACTERS = new Map(
  Object.entries({
    tab: '\t',
    line: '\n',
    page: '\n',
    column: '\n',
    emdash: '—',
    endash: '–',
    emspace: ' ',
    enspace: ' ',
    qmspace: ' ',
    bullet: '•',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
    zwj: '\u200d',
    zwnj: '\u200c',
    '~': ' ',
    _: '-',
  }),
);

/** What a group inherits that bears on decoding. */
export interface Encoding {
  font?: number;
  /** How many bytes follow each `\u` for readers that lack Unicode. */
  fallbackBytes?: number;
}

export type Characters = ReturnType<typeof createCharacters>;

/** Turns a document's bytes and controls into text. They must be given in order. */
export function createCharacters(document: Group) {
  const usual =
    valueOf(document, 'ansicpg') ||
    (PLATFORMS.find(([word]) => valueOf(document, word))?.[1] ?? WESTERN);
  const fonts = readFonts(document);
  const usualFont = valueOf(document, 'deff') ?? 0;
  const fontOf = ({ font = usualFont }: Encoding) => fonts.get(font);
  let toSkip = 0;

  function read(node: Control | string, encoding: Encoding): string {
    const skipped = toSkip;
    toSkip = 0;
    if (typeof node === 'string') {
      const text = node.slice(skipped);
      const font = fontOf(encoding);
      if (isSymbolFont(font?.name) || !/[\x80-\xff]/.test(text)) return text;
      return decode(Buffer.from(text, 'latin1'), font?.codePage ?? usual);
    }
    if (node.word === 'f') encoding.font = node.value;
    if (node.word === 'plain') encoding.font = undefined;
    if (node.word === 'uc') encoding.fallbackBytes = node.value;
    if (node.word !== 'u') return CHARACTERS.get(node.word) ?? '';
    toSkip = encoding.fallbackBytes ?? 1;
    return String.fromCharCode(node.value ?? 0);
  }

  function endGroup(): void {
    toSkip = 0;
  }

  /** All the text of a group, with no regard to its formatting. */
  function textOf(group: Group | undefined, inherited: Encoding = {}): string {
    const encoding = { ...inherited };
    const parts = group?.nodes.map((node) =>
      isGroup(node) ? textOf(node, encoding) : read(node, encoding),
    );
    endGroup();
    return parts?.join('') ?? '';
  }

  return { read, endGroup, textOf, fontName: (encoding: Encoding) => fontOf(encoding)?.name };
}

function readFonts(document: Group) {
  const fonts = new Map<number | undefined, { name: string; codePage?: number }>();
  let font: { name: string; codePage?: number } = { name: '' };
  // Each font may have a group of its own, or not.
  const nodes = groups(document, 'fonttbl').flatMap((table) =>
    table.nodes.flatMap((node) => (isGroup(node) && !node.optional ? node.nodes : node)),
  );
  for (const node of nodes) {
    if (typeof node === 'string') font.name ||= node.replace(';', '').trim();
    else if (!isControl(node)) continue;
    else if (node.word === 'f') fonts.set(node.value, (font = { name: '' }));
    else if (node.word === 'fcharset') font.codePage ??= CODE_PAGES[node.value ?? 0];
    else if (node.word === 'cpg') font.codePage = node.value;
  }
  return fonts;
}
