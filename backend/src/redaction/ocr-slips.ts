import { isEnglish } from './dictionary.ts';
import type { Spelling } from './name-finder.ts';
import type { Span, SpanType } from './span.ts';
import { isCapitalised, spanOf, type Token } from './tokens.ts';

const SHORTEST = 4;
const LOOKS_LIKE: Partial<Record<string, string>> = {
  rn: 'm',
  vv: 'w',
  0: 'o',
  1: 'i',
  l: 'i',
  5: 's',
  8: 'b',
  c: 'e',
};

/** Finds words that are not English and that a scanner could have made of a name: "fixturc". */
export function slipFinder(spellings: readonly Spelling[]): (tokens: Token[]) => Span[] {
  const outlines = new Map<string, SpanType>();
  for (const { parts, type } of spellings) {
    for (const part of parts) if (part.length >= SHORTEST) outlines.set(outlineOf(part), type);
  }

  /** The slip hides the name's other word from the search for the whole: "N0rth Star". */
  function restOf(token: Token, side: 'previous' | 'next'): Token {
    const other = token[side];
    if (!other || !isCapitalised(other) || !outlines.has(outlineOf(other.folded))) return token;
    return /^\s{1,2}$/.test((side === 'next' ? other : token).gap) ? other : token;
  }

  return (tokens) =>
    tokens
      .filter(({ kind, settled }) => !isEnglish(kind) && !settled)
      .flatMap((token) => {
        const type = outlines.get(outlineOf(token.folded));
        return type ? [spanOf(restOf(token, 'previous'), restOf(token, 'next'), type)] : [];
      });
}

function outlineOf(word: string): string {
  return word.replace(/rn|vv|[01l58c]/g, (found) => LOOKS_LIKE[found] ?? found);
}
