import { kindOf, type WordKind } from './dictionary.ts';
import type { Range, Span, SpanType } from './span.ts';
import { fold, hasForeignLetter } from './words.ts';

/** `upper` is "ACME"; `capital` is "Acme" or "eAcme"; `caseless` is a script with no capitals. */
export type Shape = 'lower' | 'capital' | 'upper' | 'caseless' | 'number';

/** A whole word as a reader sees it, without any possessive. */
export interface Token extends Range {
  text: string;
  folded: string;
  shape: Shape;
  kind: WordKind;
  /** What lies between the token before and this one. */
  gap: string;
  previous: Token | undefined;
  next: Token | undefined;
  /** Inside something already settled, such as a date or a reference. */
  settled: boolean;
}

const ENDING = String.raw`['’](?:[stdmSTDM]|ll|re|ve|LL|RE|VE)`;
const tokenPattern = (letter: string, flags: string) =>
  new RegExp(`(${letter}+(?:(?!${ENDING}(?!${letter}))['’]${letter}+)?)(${ENDING})?`, flags);
const TOKEN = tokenPattern(String.raw`[\p{L}\p{M}\p{N}]`, 'gu');
const ASCII_TOKEN = tokenPattern('[A-Za-z0-9]', 'g');

export function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  const seen = new Map<string, Pick<Token, 'folded' | 'shape' | 'kind'>>();
  const regex = hasForeignLetter(text) ? TOKEN : ASCII_TOKEN;
  let previous: Token | undefined;
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    const { 1: word = '', 2: ending, index: start } = match;
    let facts = seen.get(word);
    if (!facts) seen.set(word, (facts = describe(word)));
    const token: Token = {
      start,
      end: start + word.length,
      text: word,
      folded: facts.folded,
      shape: facts.shape,
      // The "Don" of "Don't" is nobody.
      kind: ending && /t/i.test(ending) ? 'word' : facts.kind,
      gap: text.slice(previous?.end ?? 0, start),
      previous,
      next: undefined,
      settled: false,
    };
    if (previous) previous.next = token;
    tokens.push((previous = token));
  }
  return tokens;
}

function describe(word: string): Pick<Token, 'folded' | 'shape' | 'kind'> {
  const folded = fold(word);
  return { folded, shape: shapeOf(word), kind: folded.length === 1 ? 'word' : kindOf(folded) };
}

function shapeOf(word: string): Shape {
  // Counts and measures: "4th", "750mm", "180x90", "x2", "A4".
  if (/^(?:\d+[a-z]{0,3}|[a-z]\d{1,4})(?:x\d+[a-z]{0,2}){0,2}$|^\p{N}+$/iu.test(word)) {
    return 'number';
  }
  if (word === word.toLowerCase()) return word === word.toUpperCase() ? 'caseless' : 'lower';
  return word === word.toUpperCase() ? 'upper' : 'capital';
}

export function isCapitalised({ shape }: Token): boolean {
  return shape === 'capital' || shape === 'upper';
}

/** Whether the token would have a capital whatever it meant. */
export function startsSentence({ previous, gap }: Token): boolean {
  return !previous || /[.!?:\n"“•*|>]/.test(gap);
}

export function spanOf(first: Token, last: Token, type: SpanType): Span {
  return { start: first.start, end: last.end, type };
}

/** Marks the tokens that lie in any of the ranges, which must be sorted. */
export function settle(tokens: Token[], ranges: Range[]): void {
  let at = 0;
  for (const token of tokens) {
    while ((ranges[at]?.end ?? Infinity) <= token.start) at++;
    const range = ranges[at];
    if (range && range.start <= token.start && token.end <= range.end) token.settled = true;
  }
}
