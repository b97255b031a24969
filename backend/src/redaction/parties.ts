import { isEnglish } from './dictionary.ts';
import { isJurisdiction } from './jurisdictions.ts';
import { CONTRACT_WORDS, GRAMMAR, LEGAL_FORMS, CALENDAR, TRADE_WORDS } from './ordinary-words.ts';
import type { Span } from './span.ts';
import { isGeneric, looksLikeFirm } from './spellings.ts';
import { isCapitalised, spanOf, type Token } from './tokens.ts';

/** How far into a contract its parties may be introduced. A cover and contents can come first. */
const OPENING = 12_000;
const FIRST_PAGE = 2500;
/** How far the list of parties runs on from "between". */
const PARTIES_CLAUSE = 1500;
const MOST_WORDS = 9;

const JOINERS = new Set(['of', 'and', 'for', 'de', 'the']);
/** Legal forms that are also words, as in "the Company" and "NOT LIMITED TO". */
const ALSO_WORDS = new Set([
  'company',
  'corporation',
  'limited',
  'incorporated',
  'co',
  'spa',
  'kg',
]);
const DOTTED_FORM =
  /^(?:L\.\s?L\.\s?[CP]|L\.\s?P|[SN]\.\s?A(?:\.\s?S)?|[BN]\.\s?V|S\.p\.A|S\.r\.l|P\.\s?L\.\s?C|P\.C|A\/S|A\.G|K\.K)\b/;
/** What follows a party's name: ", a Delaware corporation", "(company number", "of 1 High Street". */
const DESCRIBED =
  /^\.?[\s,(]{1,6}(?:an?\s{1,3}(?:\S{1,20}\s{1,3}){0,5}?(?:corporation|company|partnership|individual|trust|association|bank|entity|society|charity|resident)\b|(?:incorporated|registered)\s(?:in|and|under|with)|company\s(?:no|number)|(?:whose|having|with)\s(?:its\s|an?\s)?(?:registered|principal|offices?|address|place)|located\sat|residing|hereinafter|trading\sas|d\/?b\/?a\b)/i;
const GIVEN_A_ROLE =
  /^\.?[\s,]{0,4}\((?:the\s)?\s?["“'‘](?:the\s)?(?:Company|Client|Customer|Supplier|Consultant|Contractor|Distributor|Licens(?:or|ee)|Buyer|Seller|Purchaser|Vendor|Agent|Sponsor|Reseller|Provider|Employe[re]|Executive|Landlord|Tenant|Lender|Borrower)["”'’]/i;

/** Every name that ends in a legal form. */
export function findFirms(text: string, tokens: Token[]): Span[] {
  const firms: Span[] = [];
  for (const token of tokens) {
    const end = legalFormEnd(text, token);
    const first = end === undefined ? undefined : nameBefore(token);
    if (end === undefined || !first) continue;
    const words = wordsFrom(first, token).slice(0, -1);
    const isUnusual = words.some(({ kind }) => kind !== 'word' && kind !== 'mostly-word');
    const isProse = ALSO_WORDS.has(token.folded) && !isUnusual && !isPlainFirm(words, token);
    if (!isProse && !isPlace(words)) firms.push({ start: first.start, end, type: 'ORG' });
  }
  return firms;
}

/** The names that a contract's opening lists or describes as its parties. */
export function findParties(text: string, tokens: Token[]): Span[] {
  const parties: Span[] = [];
  let clauseEnd = 0;
  for (const token of tokens) {
    if (token.start > OPENING) break;
    if (/^(?:whereas|recitals?|background|witnesseth|agreed?s?)$/.test(token.folded)) clauseEnd = 0;
    const mayOpen = token.start < FIRST_PAGE || parties.length < 2;
    if (mayOpen && opensList(token) && isOpening(text, token))
      clauseEnd = token.end + PARTIES_CLAUSE;
    if (!canBeInName(token) || isTitleWord(token)) continue;
    if (token.start < (parties.at(-1)?.end ?? 0)) continue;

    const last = nameFrom(token);
    const words = wordsFrom(token, last);
    if (words.every(isTitleWord) || isPlace(words) || CALENDAR.has(last.folded)) continue;
    const after = text.slice(last.end, last.end + 120);
    const isListed = token.start < clauseEnd && startsItem(token) && !isDefinedTerm(words);
    const isDescribed =
      (DESCRIBED.test(after) && !followsAddress(token)) || GIVEN_A_ROLE.test(after);
    if (!isListed && !isDescribed) continue;
    const isFirm = looksLikeFirm(text.slice(token.start, last.end));
    const isPerson = !isFirm && words.length > 1 && !isEnglish(token.kind);
    parties.push(spanOf(token, last, isPerson ? 'PERSON' : 'ORG'));
  }
  return parties;
}

function legalFormEnd(text: string, token: Token): number | undefined {
  if (LEGAL_FORMS.has(token.folded)) {
    const isForm = isCapitalised(token) || !ALSO_WORDS.has(token.folded);
    const runsOn = /^(?:to|liability|warranty|by|herein|partners?)$/.test(token.next?.folded ?? '');
    const isAdjective =
      /^(?:limited|incorporated)$/.test(token.folded) && token.shape === 'upper' && runsOn;
    return isForm && !isAdjective && token.next?.gap !== '-' ? token.end : undefined;
  }
  if (token.text.length > 1 || token.shape !== 'upper') return undefined;
  const dotted = DOTTED_FORM.exec(text.slice(token.start, token.start + 10));
  return dotted ? token.start + dotted[0].length : undefined;
}

/** "General Timber Company" is a firm. "Surviving Company" and "THE CUSTOMER GRANTS COMPANY" are not. */
function isPlainFirm(words: Token[], form: Token): boolean {
  if (form.shape === 'upper' && form.next?.shape === 'upper' && form.next.gap === ' ') {
    return form.next.folded === 'and' && words.length > 1;
  }
  return words.length > 1 || form.folded === 'limited' || form.gap.includes(',');
}

/** The first word of the name that ends at this legal form. */
function nameBefore(form: Token): Token | undefined {
  let first: Token | undefined;
  let token = form;
  for (let count = 0; count < MOST_WORDS && token.previous; count++) {
    const { previous } = token;
    if (!isJoined(token) && !(token === form && /^\.?,\s{0,6}$/.test(token.gap))) break;
    if (first && endsName(previous)) break;
    if (canBeInName(previous)) first = isTitleWord(previous) ? first : previous;
    else if (!isLink(previous)) break;
    token = previous;
  }
  return first;
}

/** The last word of the name that starts here. */
function nameFrom(first: Token): Token {
  let last = first;
  let token = first.next;
  for (let count = 0; token && count < MOST_WORDS; count++, token = token.next) {
    const isForm = LEGAL_FORMS.has(token.folded) && isCapitalised(token);
    if (!isJoined(token) && !(isForm && /^\.?,\s{0,6}$/.test(token.gap))) break;
    if (token.folded === 'and' || token.gap.includes('(')) break;
    const runsOn = token.folded === 'of' && /^(?:company|corporation)$/.test(last.folded);
    if (!isForm && !runsOn && token.previous === last && last !== first && endsName(last)) break;
    if (token.folded === 'of' && token.next?.shape === 'number') break;
    if (canBeInName(token)) last = token;
    else if (!isLink(token)) break;
  }
  return last;
}

function canBeInName(token: Token): boolean {
  const isInitial = token.text === 'A' && /^[.-]/.test(token.next?.gap ?? '');
  return isCapitalised(token) && (isInitial || !GRAMMAR.has(token.folded));
}

/** What may stand between the words of a name: "Bank of Bath", "Studio 9 Ltd", "Shop.com Inc". */
function isLink(token: Token): boolean {
  if (token.shape === 'number') return token.text.length < 4 && token.gap.trim() === '';
  return (JOINERS.has(token.folded) && token.folded !== 'the') || token.gap === '.';
}

function isJoined({ gap, previous }: Token): boolean {
  if (gap.length > 12) return false;
  if (/^\.\s/.test(gap)) return (previous?.text.length ?? 0) <= 3 && !/\n/.test(gap);
  return (
    /^(?:['’][sS]?)?(?:[^\S\n]*\n?[^\S\n]*|\s?[&+/-]\s?|\.|\s\(|\)\s)$/.test(gap) &&
    !(gap === ') ' && !previous?.gap.includes('('))
  );
}

/** A name does not run on through another firm's legal form or a contract's title. */
function endsName({ folded }: Token): boolean {
  return (
    (LEGAL_FORMS.has(folded) && folded !== 'co') ||
    /^(?:agreement|contract|exhibit|schedule)$/.test(folded)
  );
}

function isTitleWord({ folded }: Token): boolean {
  return isGeneric(folded) && (CONTRACT_WORDS.has(folded) || !TRADE_WORDS.has(folded));
}

function isPlace(words: Token[]): boolean {
  const name = words.filter((word) => !isGeneric(word.folded) && word.folded !== 'state');
  return name.length === 0
    ? words.every(isTitleWord)
    : words.length <= name.length + 2 &&
        !words.some(({ folded }) => TRADE_WORDS.has(folded)) &&
        isJurisdiction(name.map(({ folded }) => folded).join(' '));
}

function opensList({ folded, next }: Token): boolean {
  return (
    /^(?:between|among|amongst)$/.test(folded) ||
    (folded === 'parties' && /[:\n]/.test(next?.gap ?? ''))
  );
}

/** "between" introduces parties only where the sentence is about the document itself. */
function isOpening(text: string, token: Token): boolean {
  const before = text.slice(Math.max(token.start - 300, 0), token.start);
  return (
    token.shape !== 'lower' ||
    /agreement|contract|deed|lease|licen[cs]e|made|entered|dated/i.test(before)
  );
}

/** After "between", "and", "(1)" or the bracket that closes the party before. */
function startsItem(token: Token): boolean {
  const before = token.previous?.folded === 'the' ? token.previous : token;
  const { previous, gap } = before;
  if (!previous) return false;
  if (opensList(previous)) return true;
  if (previous.folded === 'and')
    return /[),;.\n]/.test(previous.gap) || /[:\n]/.test(gap) || isAfterName(previous);
  return (
    (/^(?:\d|[a-z]|i{2,3})$/.test(previous.folded) && /^[).]/.test(gap)) || /["”'’]\)[,;]/.test(gap)
  );
}

/** The "and" of "between Acme and Beta". */
function isAfterName(and: Token): boolean {
  let token = and.previous;
  for (let count = 0; token && count < MOST_WORDS; count++, token = token.previous) {
    if (
      opensList(token) ||
      (count === 0 && (token.shape === 'number' || LEGAL_FORMS.has(token.folded)))
    )
      return true;
  }
  return false;
}

/** As in "between the Merchant and Transporter". */
function isDefinedTerm(words: Token[]): boolean {
  const [first] = words;
  if (!first || !words.every(({ kind }) => isEnglish(kind))) return false;
  return words.length === 1 || first.previous?.text === 'the' || /["“]/.test(first.gap);
}

function followsAddress({ previous }: Token): boolean {
  return previous?.shape === 'number' && previous.text.length > 1 && previous.gap === ' ';
}

function wordsFrom(first: Token, last: Token): Token[] {
  const words = [first];
  for (let token = first; token !== last && token.next; token = token.next) words.push(token.next);
  return words;
}
