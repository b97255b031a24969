import { findAddresses } from './addresses.ts';
import { BARE_NUMBERS, BIRTH_DATES, DATES, IDENTIFIERS, REFERENCES, SUMS } from './figures.ts';
import { findFirms } from './firms.ts';
import { settleJurisdictions } from './jurisdictions.ts';
import { matchPatterns } from './match-pattern.ts';
import type { Rules } from './options.ts';
import { findParties } from './parties.ts';
import { DETAILS } from './patterns.ts';
import { mergeSpans, outside, type Span } from './span.ts';
import { settle, type Token, tokenise } from './tokens.ts';
import { findUnknownWords } from './unknown-words.ts';

/** What one string gives away by itself. */
export interface Reading {
  tokens: Token[];
  /** Firms anywhere, and whoever a contract's opening introduces. */
  parties: Span[];
  /** Other people, places and things with names. */
  names: Span[];
  /** What is masked for its shape, and so needs no search for other mentions. */
  shapes: Span[];
}

export function readText(text: string, { profile, keep, harmless }: Rules): Reading {
  const tokens = tokenise(text);
  const details = matchPatterns([...DETAILS, ...BIRTH_DATES], text);
  const dates = matchPatterns(DATES, text);
  const sums = matchPatterns(SUMS, text);
  const understood = mergeSpans([
    ...details.filter((span) => !isPostal(span)),
    ...dates,
    ...sums,
    ...matchPatterns(REFERENCES, text),
  ]);
  const numberPatterns = keep.includes('sums') ? IDENTIFIERS : [...IDENTIFIERS, ...BARE_NUMBERS];
  const numbers = outside(mergeSpans(matchPatterns(numberPatterns, text)), understood);

  settle(tokens, understood);
  for (const token of tokens) token.settled ||= harmless.has(token.folded);
  if (keep.includes('governing_law')) settleJurisdictions(text, tokens);
  const names = findUnknownWords(text, tokens, profile);
  const streets = details.filter(isPostal);
  const addresses = findAddresses(
    tokens,
    mergeSpans([...streets, ...(profile === 'person' ? names : [])]),
  );
  return {
    tokens,
    parties: [
      ...findFirms(text, tokens),
      ...(profile === 'contract' ? findParties(text, tokens) : []),
    ],
    names,
    shapes: [
      ...details,
      ...addresses,
      ...(keep.includes('dates') ? [] : dates),
      ...(keep.includes('sums') ? [] : sums),
      ...numbers,
    ],
  };
}

function isPostal({ type }: Span): boolean {
  return type === 'ADDRESS' || type === 'POSTCODE';
}
