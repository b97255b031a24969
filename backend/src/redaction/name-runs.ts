import {
  CALENDAR,
  CONTRACT_WORDS,
  GRAMMAR,
  LEGAL_FORMS,
  OFFICES,
  TRADE_WORDS,
} from './ordinary-words.ts';
import { isGeneric } from './spellings.ts';
import { isCapitalised, type Token } from './tokens.ts';

const MOST_WORDS = 10;
const JOINERS = new Set(['of', 'and', 'for', 'de']);
const DOCUMENTS = new Set(['agreement', 'contract', 'exhibit', 'schedule']);
const POLITIES = new Set(['state', 'states', 'commonwealth', 'province', 'republic', 'people']);
const BEFORE_FORM = /^\.?,\s{0,6}$/;
const WITHIN_NAME = /^(?:['’][sS]?)?(?:[^\S\n]*(?:\n[^\S\n]*)?|\s?[&+/-]\s?|\.|\s\()$/;

/** The words of the name that ends at this legal form, without it. */
export function nameBefore(form: Token): Token[] {
  const words: Token[] = [];
  for (let token = form; token.previous && words.length < MOST_WORDS; token = token.previous) {
    const word = token.previous;
    if (!isJoined(token) && !(token === form && BEFORE_FORM.test(token.gap))) break;
    if (!canBeInName(word) && !isLink(word)) break;
    if (word.settled && (word.shape === 'number' || CALENDAR.has(word.folded))) break;
    if (words.length > 0 && (endsName(word) || word.folded === 'for')) break;
    // The line above a whole name is a heading or a signatory, and so is a change of case.
    const changesCase =
      word.shape === 'capital' && form.shape === 'upper' && token.shape === 'upper';
    if (words.length > 1 && (token.gap.includes('\n') || (changesCase && word.kind === 'word')))
      break;
    words.unshift(word);
  }
  const first = words.findIndex(
    (word, at) => startsName(word) || (at < words.length - 2 && mayOpenLongName(word)),
  );
  return first < 0 ? [] : words.slice(first);
}

/** The words of the name that starts here. */
export function nameFrom(first: Token): Token[] {
  const words = [first];
  for (let word = first.next; word && words.length < MOST_WORDS; word = word.next) {
    const isForm = LEGAL_FORMS.has(word.folded) && isCapitalised(word);
    if (!isJoined(word) && !(isForm && BEFORE_FORM.test(word.gap))) break;
    if (!canBeInName(word) && !isLink(word)) break;
    if (word.folded === 'and' || word.gap.includes('(')) break;
    const before = word.previous ?? first;
    const runsOn = word.folded === 'of' && /^(?:company|corporation)$/.test(before.folded);
    if (before !== first && endsName(before) && !isForm && !runsOn) break;
    if (word.folded === 'of' && word.next?.shape === 'number') break;
    words.push(word);
  }
  return words.slice(0, words.findLastIndex(canBeInName) + 1);
}

/** Not "Supplier" or "Agreement", which stand beside names without being part of them. */
export function startsName(token: Token): boolean {
  const { folded } = token;
  const isOwnWord = !isGeneric(folded) || (TRADE_WORDS.has(folded) && !CONTRACT_WORDS.has(folded));
  return canBeInName(token) && (isOwnWord || folded === 'a');
}

/** "Delaware" in "a Delaware Corporation", or "the Republic of Ireland". */
export function isPlace(words: Token[]): boolean {
  return words.every(
    ({ settled, folded }) => settled || POLITIES.has(folded) || JOINERS.has(folded),
  );
}

/** "Principal" in "Principal Timber Supplies Ltd". */
function mayOpenLongName(token: Token): boolean {
  return (
    canBeInName(token) && !endsName(token) && token.next?.gap === ' ' && startsName(token.next)
  );
}

function canBeInName(token: Token): boolean {
  const isInitial =
    token.text === 'A' && (token.gap === '-' || /^[.-]/.test(token.next?.gap ?? ''));
  const isAcronym =
    token.shape === 'upper' && /^(?:US|IT)$/.test(token.text) && token.next?.shape === 'capital';
  return isCapitalised(token) && (isInitial || isAcronym || !GRAMMAR.has(token.folded));
}

/** What may stand between the words of a name: "Bank of Bath", "Studio 9 Ltd", "Shop.com Inc". */
function isLink({ shape, text, folded, gap }: Token): boolean {
  if (shape === 'number') return text.length < 4 && gap.trim() === '';
  return JOINERS.has(folded) || gap === '.';
}

function isJoined({ gap, previous }: Token): boolean {
  if (!previous || gap.length > 12) return false;
  if (/^\. +$/.test(gap)) return previous.text.length <= 3;
  if (gap !== ') ') return WITHIN_NAME.test(gap);
  // "Acme (Hong Kong) Ltd", but not "(1) Acme Ltd".
  const isBracketed =
    previous.gap === ' (' || (previous.gap === ' ' && previous.previous?.gap === ' (');
  return isBracketed && isCapitalised(previous) && previous.text.length > 1;
}

/** A name does not run on through another firm's legal form, a job or a contract's title. */
function endsName({ folded }: Token): boolean {
  return (
    (LEGAL_FORMS.has(folded) && folded !== 'co') || DOCUMENTS.has(folded) || OFFICES.has(folded)
  );
}
