import { isEnglish } from './dictionary.ts';
import { GRAMMAR, PARTICLES } from './ordinary-words.ts';
import type { Span } from './span.ts';
import { isCapitalised, spanOf, startsSentence, type Token } from './tokens.ts';

const MOST_WORDS = 14;
const STREET_WORDS = new Set(['apt', 'suite', 'unit', 'box', 'street', 'road', 'rue', 'via']);
const ADDRESS_GAP = /^\.?[ ,-]{0,3}(?:\r?\n[ >,]{0,6}){0,2}$/;

/**
 * Widens each street that a pattern found to the whole address: the building before it, and the
 * town and code after it. A name beside a house number is a street in any language.
 */
export function findAddresses(tokens: Token[], found: Span[]): Span[] {
  const addresses: Span[] = [];
  let at = 0;
  for (const token of tokens) {
    while ((found[at]?.end ?? Infinity) <= token.start) at++;
    const span = found[at];
    if (!span || token.start < span.start || token.start < (addresses.at(-1)?.end ?? 0)) continue;
    if (span.type === 'PERSON' || (span.type === 'NAME' && !hasHouseNumber(token, span))) continue;
    if (span.type === 'POSTCODE' && !followsPlace(token, span)) continue;
    addresses.push(spanOf(edge(token, 'previous', span), edge(token, 'next', span), 'ADDRESS'));
  }
  return addresses;
}

function followsPlace({ start, previous, gap }: Token, postcode: Span): boolean {
  if (start !== postcode.start || !previous || !ADDRESS_GAP.test(gap)) return false;
  return isCapitalised(previous) && !startsSentence(previous);
}

/** "Kungsgatan 12" has one. "Harlow 6 seater" and "2 Harlow chairs" count things. */
function hasHouseNumber({ end, next }: Token, span: Span): boolean {
  if (end !== span.end || !next) return false;
  const number = /^(?:u|ul|út|utca|tér|str)$/.test(next.text) ? next.next : next;
  if (!number || !/^\.? $/.test(number.gap) || !/^\d{1,5}[a-z]?$/i.test(number.text)) return false;
  if (
    number.settled ||
    /^(?:19|20)\d\d$/.test(number.text) ||
    (number === next && number.gap !== ' ')
  )
    return false;
  return !countsSomething(number);
}

function countsSomething({ next }: Token): boolean {
  if (!next) return false;
  if (/^[.,:/]$/.test(next.gap) || next.text === 'x' || next.gap.startsWith('%')) return true;
  return (
    /^[ -]$/.test(next.gap) &&
    next.shape === 'lower' &&
    isEnglish(next.kind) &&
    !GRAMMAR.has(next.folded) &&
    !STREET_WORDS.has(next.folded)
  );
}

function edge(from: Token, side: 'previous' | 'next', street: Span): Token {
  let furthest = from;
  let token = from;
  for (let count = 0; count < MOST_WORDS; count++) {
    const neighbour = token[side];
    if (!neighbour) break;
    const isInStreet = neighbour.start >= street.start && neighbour.end <= street.end;
    if (!isInStreet && !continues(side === 'next' ? neighbour : token, side)) break;
    if (isInStreet || isAddressWord(neighbour)) furthest = neighbour;
    else if (!PARTICLES.has(neighbour.folded) && !/^[b-z]$/.test(neighbour.text)) break;
    token = neighbour;
  }
  return furthest;
}

/** An address ends at a full stop, unless that shortens a word, and starts on its own line. */
function continues({ gap, previous, kind, shape }: Token, side: 'previous' | 'next'): boolean {
  if (!ADDRESS_GAP.test(gap)) return false;
  if (gap.startsWith('.') && (previous?.text.length ?? 0) > 4) return false;
  if (side === 'previous') return !gap.includes('\n');
  const startsProse = shape === 'capital' && isEnglish(kind) && /^\.|\n[^]*\n/.test(gap);
  return !startsProse;
}

function isAddressWord(token: Token): boolean {
  const { folded, shape, next, settled } = token;
  if (settled) return false;
  if (shape === 'number') return !countsSomething(token);
  if (!isCapitalised(token)) return !isEnglish(token.kind) || STREET_WORDS.has(folded);
  if (GRAMMAR.has(folded) || next?.gap.startsWith(':')) return false;
  // "Delivery is free" on the next line is a sentence.
  return !(
    isEnglish(token.kind) &&
    token.gap.includes('\n') &&
    next?.gap === ' ' &&
    next.shape === 'lower'
  );
}
