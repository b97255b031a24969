import { isCoinedWord, isEnglish } from './dictionary.ts';
import type { Profile } from './options.ts';
import { CALENDAR, GRAMMAR, LEGAL_FORMS, PARTICLES, ROLE_WORDS, TITLES } from './ordinary-words.ts';
import type { Span } from './span.ts';
import { isGeneric } from './spellings.ts';
import { isCapitalised, spanOf, startsSentence, type Token } from './tokens.ts';

const MOST_WORDS = 6;
/** What comes just before a person's name. */
const INTRODUCTION =
  /(?:\b(?:name(?: is|['’]s|\s?[:?])|named|(?:attn|attention|signed|author|contact|witness)\s?:|(?:regards|sincerely|faithfully|wishes|cheers|thanks),?[^\S\n]*\n|(?:dear|hi|hello),?)|\/s\/)\s{0,8}$/i;
const INTRODUCERS = new Set(
  'name is named attn attention signed author contact witness regards sincerely faithfully wishes cheers thanks dear hi hello s'.split(
    ' ',
  ),
);
const ARTICLES = new Set(['the', 'a', 'an', 'this', 'our', 'your', 'any', 'each', 'such']);

/** Words that are not known to be harmless, each with the rest of the name that it is part of. */
export function findUnknownWords(text: string, tokens: Token[], profile: Profile): Span[] {
  const isUncased = profile === 'person' && tokens.length > 2 && !tokens.some(isCapitalised);
  const spans: Span[] = [];
  for (const token of tokens) {
    if (token.settled || token.shape === 'number' || token.start < (spans.at(-1)?.end ?? 0))
      continue;
    const isPerson = isIntroduced(text, token, profile);
    const isSuspect = profile === 'person' ? mayNameSomeone(token, isUncased) : mayNameParty(token);
    if (!isPerson && !isSuspect) continue;
    const first = isPerson ? titleOf(token) : reach(token, 'previous', profile);
    const last = reach(token, 'next', isPerson ? 'person' : profile);
    spans.push(spanOf(first, last, isPerson ? 'PERSON' : 'NAME'));
  }
  return spans;
}

/** A contract capitalises its defined terms, so a capital on an English word says little. */
function mayNameParty(token: Token): boolean {
  const { shape, kind, folded, next } = token;
  if (shape === 'lower' || LEGAL_FORMS.has(folded)) return false;
  if (kind === 'unknown') return !isCoinedWord(folded) && !/^[ivxl]+$/.test(folded);
  if (kind === 'name') return true;
  return (
    isAlsoName(token) &&
    next !== undefined &&
    isAlsoName(next) &&
    next.gap === ' ' &&
    kind === 'mostly-name'
  );
}

function mayNameSomeone(token: Token, isUncased: boolean): boolean {
  const { shape, kind, folded, previous, next } = token;
  if (LEGAL_FORMS.has(folded)) return false;
  if (shape === 'lower') {
    if (isEnglish(kind) || folded.length < 3) return false;
    // One unknown word in lower case is most often a slip of the keyboard.
    const isPaired =
      next?.shape === 'lower' &&
      next.gap.length === 1 &&
      !isEnglish(next.kind) &&
      next.text.length > 2;
    return isUncased || kind === 'name' || isPaired || /[^a-z'’]/.test(token.text);
  }
  if (!isEnglish(kind)) return true;
  if (kind === 'word' || (previous && ARTICLES.has(previous.folded) && token.gap === ' '))
    return false;
  const hasSurname = next !== undefined && isAlsoName(next) && next.gap === ' ';
  return hasSurname || (shape === 'capital' && (kind === 'mostly-name' || !startsSentence(token)));
}

function isAlsoName(token: Token): boolean {
  return isCapitalised(token) && token.kind !== 'word' && !token.settled;
}

/** After a title, a greeting or a label, even an English word is a name. */
function isIntroduced(text: string, token: Token, profile: Profile): boolean {
  const { previous, folded } = token;
  if (!previous) return false;
  if (TITLES.has(previous.folded) && /^\.?\s{1,3}$/.test(token.gap) && !TITLES.has(folded)) {
    if (!isCapitalised(token))
      return token.kind !== 'word' && !isEnglish(previous.folded === 'miss' ? token.kind : 'name');
    return isCapitalised(previous) && (folded.length === 1 || !GRAMMAR.has(folded));
  }
  if (!INTRODUCERS.has(previous.folded) || isGeneric(folded) || ROLE_WORDS.has(folded))
    return false;
  if (TITLES.has(folded) || /^(?:madam|sirs|everyone|title|address|print|name)$/.test(folded))
    return false;
  if (!isCapitalised(token) && isEnglish(token.kind)) return false;
  // A greeting or a form's empty label may be followed by any sentence.
  if (
    token.kind === 'word' &&
    (profile === 'contract' || (/^(?:hi|hello|dear)$/.test(previous.folded) && token.gap !== ' '))
  )
    return false;
  return INTRODUCTION.test(text.slice(Math.max(token.start - 30, 0), token.start));
}

/** A title tells a person's sex or rank, so it goes with the name. */
function titleOf(token: Token): Token {
  return token.previous && TITLES.has(token.previous.folded) ? token.previous : token;
}

/** The furthest word in one direction that belongs to the same name. */
function reach(from: Token, side: 'previous' | 'next', profile: Profile): Token {
  let furthest = from;
  let token = from;
  for (let count = 0; count < MOST_WORDS; count++) {
    const neighbour = token[side];
    if (!neighbour || neighbour.settled || !isJoined(side === 'next' ? neighbour : token)) break;
    if (belongs(neighbour, side, profile)) furthest = neighbour;
    else if (!PARTICLES.has(neighbour.folded)) break;
    token = neighbour;
  }
  return furthest;
}

function isJoined({ gap, previous }: Token): boolean {
  if (/^(?:[ \u00a0]{1,2}|[-\u2010\u2011._]| & )$/.test(gap)) return true;
  return gap === '. ' && previous?.shape === 'upper' && previous.text.length === 1;
}

function belongs(token: Token, side: 'previous' | 'next', profile: Profile): boolean {
  const { folded, kind, shape } = token;
  if (shape === 'number') return false;
  if (shape === 'lower')
    return profile === 'person' && !isEnglish(kind) && !LEGAL_FORMS.has(folded);
  if (folded.length === 1) return !GRAMMAR.has(folded) || token.next?.gap.startsWith('.') === true;
  if (GRAMMAR.has(folded)) return false;
  if (profile === 'contract')
    return kind !== 'word' && kind !== 'mostly-word' && !isCoinedWord(folded);
  if (kind !== 'word') return true;
  if (side === 'previous' && startsSentence(token))
    return /^(?:april|may|june|august)$/.test(folded);
  return (
    shape === 'capital' &&
    !/day$/.test(folded) &&
    (side === 'next' || !CALENDAR.has(folded) || folded.length < 7)
  );
}
