import type { Span, SpanFinder, SpanType } from './span.ts';
import { findWords, type Word } from './words.ts';

/** One way of writing a name. */
export interface Spelling {
  /** Its folded words. */
  parts: readonly string[];
  type: SpanType;
  /** Without a capital it is an everyday word. */
  needsCapital: boolean;
}

/** A shorter name with a stray space in it is too often two words: "Aman", "a man". */
const SHORTEST_BROKEN_NAME = 7;

/** A trie of every spelling's letters, so that time does not grow with the number of names. */
interface Node {
  next: Map<string, Node>;
  spelling?: Spelling;
}

/** Finds each spelling however it is cased, accented, run together or broken up. */
export function nameFinder(spellings: Iterable<Spelling>): SpanFinder {
  const root: Node = { next: new Map() };
  for (const spelling of spellings) add(root, spelling);
  if (root.next.size === 0) return () => [];

  return (text) => {
    const words = findWords(text);
    const spans: Span[] = [];
    for (let at = 0; at < words.length; at++) {
      const span = longestMatch(root, text, words, at);
      if (span && span.end > (spans.at(-1)?.end ?? 0)) spans.push(span);
    }
    return spans;
  };
}

function add(root: Node, spelling: Spelling): void {
  let node = root;
  for (const letter of spelling.parts.join('')) {
    const child = node.next.get(letter) ?? { next: new Map() };
    node.next.set(letter, child);
    node = child;
  }
  // The first to arrive names the type. The widest reading of the two decides what matches.
  const known = node.spelling ?? spelling;
  node.spelling = {
    type: known.type,
    parts: known.parts.length < spelling.parts.length ? spelling.parts : known.parts,
    needsCapital: known.needsCapital && spelling.needsCapital,
  };
}

function longestMatch(root: Node, text: string, words: Word[], from: number): Span | undefined {
  let node: Node | undefined = root;
  let span: Span | undefined;
  let [start, letters, pieces] = [0, 0, 1];
  for (let at = from; node.next.size > 0; at++) {
    const word = words[at];
    node = word && follow(node, word.folded);
    if (!word || !node) break;
    if (at === from) start = word.start;
    else {
      const gap = foldGap(text.slice(words[at - 1]?.end, word.start));
      if (gap === undefined) break;
      pieces += gap.length;
    }
    letters += word.folded.length;
    const { spelling } = node;
    if (!spelling) continue;
    const isBroken = pieces > spelling.parts.length;
    if (isBroken && (letters < SHORTEST_BROKEN_NAME || spelling.type === 'NAME')) continue;
    if ((isBroken || spelling.needsCapital) && !/\p{Lu}/u.test(text.slice(start, word.end)))
      continue;
    span = { start, end: word.end, type: spelling.type };
  }
  return span;
}

function follow(from: Node, letters: string): Node | undefined {
  let node: Node | undefined = from;
  for (const letter of letters) {
    node = node.next.get(letter);
    if (!node) break;
  }
  return node;
}

/** What lies between two runs of letters: nothing, a break within a name, or the end of one. */
function foldGap(gap: string): '' | ' ' | undefined {
  if (gap === ' ') return ' ';
  if (gap.length > 200) return undefined;
  if (/^(?:\p{DI}*|[-\u00ad\u2010]\r?\n[> ]*)$/u.test(gap)) return '';
  return /^[\s\p{DI}\p{Pd}.,'’&_>()/+]+$/u.test(gap) ? ' ' : undefined;
}
