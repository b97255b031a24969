import { checkSize, damaged, type Meter } from '../refusals.ts';

export interface Control {
  word: string;
  value?: number;
}

export interface Group {
  /** The first control word, which says what the group is. */
  kind: string;
  /** Marked `\*`: to be skipped by a reader that does not know its kind. */
  optional: boolean;
  /** A string holds bytes, one a character, whose meaning depends on the font. */
  nodes: Node[];
}

export type Node = Group | Control | string;

const TOKEN = /[{}]|\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\([^])|[^\\{}]+/y;

export function parseRtf(bytes: Buffer, meter: Meter): Group {
  const source = bytes.toString('latin1');
  const token = new RegExp(TOKEN);
  token.lastIndex = source.indexOf('{') + 1;
  // A few controls recur by the million, so each is made once.
  const controls = new Map<string, Control>();

  function readGroup(depth: number): Group {
    checkSize('depth', depth);
    const group: Group = { kind: '', optional: false, nodes: [] };
    let text = '';
    function add(node?: Group | Control): void {
      if (text) group.nodes.push(text);
      text = '';
      if (node) group.nodes.push(node);
    }

    for (let match = token.exec(source); match; match = token.exec(source)) {
      meter('controls', 1);
      const [whole, word, digits, hex, symbol] = match;
      if (whole === '}') {
        add();
        return group;
      }
      if (whole === '{') add(readGroup(depth + 1));
      else if (hex) text += String.fromCharCode(parseInt(hex, 16));
      else if (word === 'bin') token.lastIndex += Math.max(Number(digits ?? 0), 0);
      else if (symbol === '*') group.optional ||= !group.nodes.length && !text;
      else if (symbol && '\\{}'.includes(symbol)) text += symbol;
      else if (word || symbol) {
        const control = controls.get(whole) ?? {
          word: word ?? symbol?.replace(/[\r\n]/, 'par') ?? '',
          value: digits === undefined ? undefined : Number(digits),
        };
        controls.set(whole, control);
        if (!group.nodes.length) group.kind = control.word;
        add(control);
      } else text += whole.replace(/[\r\n]+/g, '');
    }
    throw damaged();
  }

  const document = readGroup(1);
  // After one brace too many, the rest of the document would be lost.
  if (/\\par\b/.test(source.slice(token.lastIndex))) throw damaged();
  return document;
}

export function isGroup(node: Node): node is Group {
  return typeof node !== 'string' && 'nodes' in node;
}

export function isControl(node: Node): node is Control {
  return typeof node !== 'string' && 'word' in node;
}

/** The outermost groups of this kind under `parent`. */
export function groups(parent: Group | undefined, kind: string): Group[] {
  return (parent?.nodes ?? [])
    .filter(isGroup)
    .flatMap((group) => (group.kind === kind ? group : groups(group, kind)));
}

/** The value of a control that stands directly in the group. One with no value is 1. */
export function valueOf(group: Group | undefined, word: string): number | undefined {
  const control = group?.nodes.find(
    (node): node is Control => isControl(node) && node.word === word,
  );
  return control && (control.value ?? 1);
}

export function flatten(group: Group): (Control | string)[] {
  return group.nodes.flatMap((node) => (isGroup(node) ? flatten(node) : node));
}
