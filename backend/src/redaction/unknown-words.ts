import { isCoinedWord, isEnglish } from './dictionary.ts';
import type { Profile } from './options.ts';
import {
  CONTRACT_WORDS,
  GRAMMAR,
  INSTITUTIONS,
  LEGAL_FORMS,
  PARTICLES,
  ROLE_WORDS,
  TITLES,
  TRADE_WORDS,
} from './ordinary-words.ts';
import type { Span } from './span.ts';
import { isGeneric } from './spellings.ts';
import { isCapitalised, spanOf, startsSentence, type Token } from './tokens.ts';

type Side = 'previous' | 'next';
/** A name that a title or a greeting introduced takes every capitalised word after it. */
type Setting = Profile | 'introduced';

const MOST_WORDS = 6;
/** What comes just before a person's name. */
const INTRODUCTION =
  /(?:\b(?:name(?: is|['’]s|\s?[:?])|named|(?:signed|witnessed)\sby|(?:attn|attention|signed|author|contact|witness)\s?:|(?:regards|sincerely|faithfully|wishes|cheers|thanks),?[^\S\n]*\n|(?:dear|hi|hello),?)|\/s\/)\s{0,8}$/i;
const INTRODUCERS = new Set(
  'name is named by attn attention signed author contact witness regards sincerely faithfully wishes cheers thanks dear hi hello s'.split(
    ' ',
  ),
);
const GREETINGS = new Set(['hi', 'hello', 'dear']);
const NOBODY = new Set(['madam', 'sirs', 'everyone', 'title', 'address', 'print', 'name']);
const ARTICLES = new Set(['the', 'a', 'an', 'this', 'our', 'your', 'any', 'each', 'such']);

/** Words that are not known to be harmless, each with the rest of the name that it is part of. */
export function findUnknownWords(text: string, tokens: Token[], profile: Profile): Span[] {
  const isUncased = profile === 'person' && tokens.length > 2 && !tokens.some(isCapitalised);
  const spans: Span[] = [];
  for (const token of tokens) {
    if (token.settled || token.shape === 'number' || token.start < (spans.at(-1)?.end ?? 0))
      continue;
    const isPerson = followsTitle(token) || isIntroduced(text, token, profile);
    const isSuspect = profile === 'person' ? mayNameSomeone(token, isUncased) : mayNameParty(token);
    if (!isPerson && (!isSuspect || LEGAL_FORMS.has(token.folded))) continue;
    const first = isPerson ? titleOf(token) : reach(token, 'previous', profile);
    const last = reach(token, 'next', isPerson ? 'introduced' : profile);
    spans.push(spanOf(first, last, isPerson ? 'PERSON' : 'NAME'));
  }
  return spans;
}

/** A contract capitalises its defined terms, so a capital on an English word says little. */
function mayNameParty(token: Token): boolean {
  const { shape, kind, folded } = token;
  if (shape === 'lower') return false;
  if (kind === 'unknown') return !isCoinedWord(folded) && !/^[ivxl]+$/.test(folded);
  return kind === 'name' || (hasSurname(token) && (shape === 'capital' || kind === 'mostly-name'));
}

function mayNameSomeone(token: Token, isUncased: boolean): boolean {
  const { shape, kind, previous } = token;
  if (shape === 'lower') return isLowerCaseName(token, isUncased);
  if (isModelName(token)) return false;
  if (!isEnglish(kind)) return true;
  const isThing = previous && ARTICLES.has(previous.folded) && token.gap === ' ';
  if (kind === 'word' || isThing) return false;
  return (
    hasSurname(token) || (shape === 'capital' && (kind === 'mostly-name' || !startsSentence(token)))
  );
}

/** One unknown word in lower case is most often a slip of the keyboard, so it needs more. */
function isLowerCaseName(token: Token, isUncased: boolean): boolean {
  const { kind, next, text } = token;
  if (!isStrange(token)) return false;
  const isPaired = next?.shape === 'lower' && next.gap.length === 1 && isStrange(next);
  return isUncased || kind === 'name' || isPaired || /[^a-z'’]/.test(text);
}

function isStrange({ kind, folded, settled }: Token): boolean {
  return !isEnglish(kind) && folded.length > 2 && !settled;
}

/** What is counted is a product: "2 Windsor chairs". */
function isModelName({ previous, gap, next, shape }: Token): boolean {
  if (!previous || gap !== ' ' || shape !== 'capital' || next?.gap !== ' ') return false;
  if (next.shape !== 'lower' || next.kind !== 'word' || GRAMMAR.has(next.folded)) return false;
  const isCount = /^(?:\d\d?|two|four|six|eight)$/.test(previous.folded) && next.text.endsWith('s');
  return isCount && previous.gap === ' ' && !previous.settled;
}

function hasSurname(token: Token): boolean {
  return isAlsoName(token) && token.next?.gap === ' ' && isAlsoName(token.next);
}

function isAlsoName(token: Token): boolean {
  return isCapitalised(token) && token.kind !== 'word' && !token.settled;
}

function followsTitle(token: Token): boolean {
  const { previous: title, folded, kind } = token;
  if (!title || !TITLES.has(title.folded) || TITLES.has(folded)) return false;
  if (!/^\.?\s{1,3}$/.test(token.gap)) return false;
  if (isCapitalised(token))
    return isCapitalised(title) && (folded.length === 1 || !GRAMMAR.has(folded));
  return title.folded === 'miss' ? !isEnglish(kind) : kind !== 'word';
}

/** After a greeting, a farewell or a label, even an English word is a name. */
function isIntroduced(text: string, token: Token, profile: Profile): boolean {
  const { previous, folded, kind } = token;
  if (!previous || !INTRODUCERS.has(previous.folded)) return false;
  if (isGeneric(folded) || ROLE_WORDS.has(folded) || TITLES.has(folded)) return false;
  if (NOBODY.has(folded) || (!isCapitalised(token) && isEnglish(kind))) return false;
  // "Hello," or a form's empty label may be followed by any sentence.
  const mayBeProse =
    profile === 'contract' || (GREETINGS.has(previous.folded) && token.gap !== ' ');
  if (kind === 'word' && mayBeProse) return false;
  return INTRODUCTION.test(text.slice(Math.max(token.start - 30, 0), token.start));
}

/** A title tells a person's sex or rank, so it goes with the name. */
function titleOf(token: Token): Token {
  return token.previous && TITLES.has(token.previous.folded) ? token.previous : token;
}

/** The furthest word in one direction that belongs to the same name. */
function reach(from: Token, side: Side, setting: Setting): Token {
  let furthest = from;
  let token = from;
  for (let count = 0; count < MOST_WORDS; count++) {
    const neighbour = token[side];
    if (!neighbour || neighbour.settled || !isJoined(side === 'next' ? neighbour : token)) break;
    if (belongs(neighbour, side, setting)) furthest = neighbour;
    else if (!PARTICLES.has(neighbour.folded) && !/^[b-hj-z]$/.test(neighbour.text)) break;
    token = neighbour;
  }
  return furthest;
}

function isJoined({ gap, previous }: Token): boolean {
  if (/^(?:[ \u00a0]{1,2}|[-\u2010\u2011._]| & )$/.test(gap)) return true;
  return gap === '. ' && previous?.shape !== 'number' && previous?.text.length === 1;
}

function belongs(token: Token, side: Side, setting: Setting): boolean {
  const { folded, kind, shape } = token;
  if (shape === 'number') return false;
  if (shape === 'lower')
    return setting !== 'contract' && !isEnglish(kind) && !LEGAL_FORMS.has(folded);
  if (folded.length === 1) return !GRAMMAR.has(folded) || token.next?.gap.startsWith('.') === true;
  if (GRAMMAR.has(folded)) return false;
  if (side === 'next' && TRADE_WORDS.has(folded) && !CONTRACT_WORDS.has(folded)) return true;
  if (setting === 'contract')
    return kind !== 'word' && kind !== 'mostly-word' && !isCoinedWord(folded);
  if (kind !== 'word') return true;
  const hasInitial = token.next?.text.length === 1 && token.next.next?.gap === '. ';
  if (side === 'previous' && startsSentence(token) && !hasInitial)
    return /^(?:april|may|june|august)$/.test(folded);
  if (folded.endsWith('day')) return false;
  return setting === 'introduced' || (shape === 'capital' && !describes(token, side));
}

/** One English word beside a name may be a surname. More of them say what it is: "Harlow Dining Table". */
function describes(token: Token, side: Side): boolean {
  const beyond = token[side];
  if (INSTITUTIONS.has(token.folded)) return true;
  return (
    side === 'next' && beyond?.gap === ' ' && beyond.shape === 'capital' && beyond.kind === 'word'
  );
}
