import { RelayError } from '../support/index.ts';
import { FILLERS, NAME_WORDS, ROLE_WORDS } from './ordinary-words.ts';
import type { Span, SpanFinder } from './span.ts';
import { findWords, type Word } from './words.ts';

/** Bounds the work done at each word of the text. */
const LONGEST_NAME = 256;

/** A trie of every spelling, so that time does not grow with the number of names. */
interface Node {
  next: Map<string, Node>;
  match?: 'any-case' | 'capitalised';
}

/** Finds each name whole and by its parts, however it is cased, accented or broken up. */
export function knownNameFinder(names: readonly string[]): SpanFinder {
  const root: Node = { next: new Map() };
  for (const name of names) addName(root, name);
  if (root.next.size === 0) return () => [];

  return (text) => {
    const words = findWords(text);
    const spans: Span[] = [];
    for (const [at, { start }] of words.entries()) {
      const end = longestMatch(root, text, words, at);
      if (end > (spans.at(-1)?.end ?? 0)) spans.push({ start, end, type: 'PERSON' });
    }
    return spans;
  };
}

function addName(root: Node, name: string): void {
  if (name.length > LONGEST_NAME) {
    throw new RelayError(
      'redaction_failed',
      `A known name is longer than ${LONGEST_NAME} characters, so nothing was sent.`,
      'Check that the field which supplies names holds one name, or deal with this item by hand.',
    );
  }
  // An address given as a name belongs to the pattern layer. Its "co" and "uk" name nobody.
  const spelt = name.replace(/@\S*/g, '');
  addSpelling(root, toParts(spelt));
  // "O'Brien-Smith" is a part, and so are "O'Brien", "Brien" and "Smith".
  const pieces = [...spelt.split(/\s/), ...spelt.split(/[\s\p{Pd}]/u), ...toParts(spelt)];
  for (const piece of new Set(pieces)) {
    const parts = toParts(piece);
    if (!FILLERS.has(parts.join(''))) addSpelling(root, parts);
  }
}

function toParts(chunk: string): string[] {
  return chunk
    .split(/[^\p{L}\p{M}\p{DI}]+/u)
    .map((part) => findWords(part).reduce((folded, word) => folded + word.folded, ''))
    .filter(Boolean);
}

function addSpelling(root: Node, parts: string[]): void {
  const joined = parts.join('');
  if (/^\p{Lu}?$/u.test(joined)) return; // An initial alone identifies nobody.
  for (const spelling of new Set([parts.join(' '), joined])) {
    let node = root;
    for (const letter of spelling) {
      const child = node.next.get(letter) ?? { next: new Map() };
      node.next.set(letter, child);
      node = child;
    }
    if (node.match !== 'any-case') node.match = isOrdinary(parts) ? 'capitalised' : 'any-case';
  }
}

/** "will" and "order desk" are ordinary words. "will green" is a person. */
function isOrdinary(parts: string[]): boolean {
  const allOrdinary = parts.every(
    (part) => NAME_WORDS.has(part) || ROLE_WORDS.has(part) || FILLERS.has(part),
  );
  return allOrdinary && (parts.length === 1 || parts.some((part) => ROLE_WORDS.has(part)));
}

/** Where the longest name that starts at this word ends, or 0. */
function longestMatch(root: Node, text: string, words: Word[], from: number): number {
  let node: Node | undefined = root;
  let end = 0;
  let previous: Word | undefined;
  let capitalised = false;
  for (let at = from; node && node.next.size > 0; at++) {
    const word = words[at];
    const gap = word && previous ? foldGap(text.slice(previous.end, word.start)) : '';
    if (!word || gap === undefined) break;
    node = follow(node, gap + word.folded);
    capitalised ||= node !== undefined && /^\p{Lu}/u.test(text.slice(word.start, word.end));
    if (node?.match === 'any-case' || (node?.match && capitalised)) end = word.end;
    previous = word;
  }
  return end;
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
  if (gap.length > 40) return undefined;
  if (/^(?:\p{DI}*|[-\u00ad\u2010]\r?\n[> ]*)$/u.test(gap)) return '';
  return /^[\s\p{DI}\p{Pd}.,'’&_>]+$/u.test(gap) ? ' ' : undefined;
}
