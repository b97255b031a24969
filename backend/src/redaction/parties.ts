import { matchPatterns } from './match-pattern.ts';
import { isPlace, nameFrom, startsName } from './name-runs.ts';
import { CALENDAR, LEGAL_FORMS } from './ordinary-words.ts';
import type { Span } from './span.ts';
import { isGeneric } from './spellings.ts';
import type { Token } from './tokens.ts';

/** How far into a contract its parties may be introduced. A cover and contents can come first. */
const OPENING = 12_000;
const FIRST_PAGE = 2500;
/** How far the list of parties runs on from "between". */
const LONGEST_CLAUSE = 1500;
const ENDS_CLAUSE = /^(?:whereas|recitals?|background|witnesseth|agreed?s?|definitions)$/;

/** What follows a party's name: ", a Delaware corporation", "(company number", "of 1 High Street". */
const DESCRIBED =
  /^\.?[\s,(]{1,6}(?:an?\s{1,3}(?:\S{1,20}\s{1,3}){0,5}?(?:[Cc]orporation|[Cc]ompany|partnership|individual|trust|association|bank|entity|society|charity|resident)\b|(?:incorporated|registered)\s(?:in|and|under|with)|[Cc]ompany\s(?:[Nn]o|[Nn]umber)|(?:whose|having|with)\s(?:its\s|an?\s)?(?:registered|principal|offices?|address|place)|located\sat|residing|trading\sas|d\/?b\/?a\b)/;
const GIVEN_A_ROLE =
  /^\.?[\s,]{0,4}\(?(?:hereinafter\s(?:referred\sto\sas\s|called\s)?|\()(?:the\s)?\s?["“'‘](?:the\s)?(?:Company|Client|Customer|Supplier|Consultant|Contractor|Distributor|Licens(?:or|ee)|Buyer|Seller|Purchaser|Vendor|Agent|Sponsor|Reseller|Provider|Employe[re]|Executive|Landlord|Tenant|Lender|Borrower)["”'’]/i;

/** What comes before one, anywhere in the contract. */
const ANNOUNCED =
  /\b(?:for\sand\son\sbehalf\sof|trading\sas|t\/a|doing\sbusiness\sas|d\/?b\/?a)\s{1,3}["“]?$/i;
/** What comes before one on an order form or a cover sheet. */
const LABELLED =
  /\b(?:party\s[a-d1-4]|customer|client|supplier|company|licens(?:or|ee)|buyer|seller)(?:\sname)?\s?:\s{1,6}$/i;
/** A name styled with no capitals, which only its description gives away. */
const UNCAPITALISED =
  /\b(?:between|and)\s{1,3}(?!(?:the|an?|its|is|each|any)\s)(?<value>[a-z][\w.&-]{1,24}(?:\s[\w.&-]{1,24}){0,3})(?=(?:,\s(?:inc|llc|ltd)\.?)?,\san?\s(?:\p{Lu}\S{1,20}\s){1,2}(?:corporation|company|limited))/gu;

const HONOURS = /^, (?:(?:Ph|[A-Z])\.[A-Z]\b|Jr\b|Sr\b|Esq\b)/;

/** A list of parties. */
interface Clause {
  end: number;
  isNumbered: boolean;
}

/** The names that a contract lists or describes as its parties. */
export function findParties(text: string, tokens: Token[]): Span[] {
  const parties: Span[] = [];
  let clause: Clause | undefined;
  for (const token of tokens) {
    const isEarly = token.start < OPENING;
    if (clause && (token.start > clause.end || ENDS_CLAUSE.test(token.folded))) clause = undefined;
    const mayOpen = token.start < FIRST_PAGE || (isEarly && parties.length < 2);
    if (mayOpen && opensList(token) && isAboutDocument(text, token)) {
      clause = { end: token.end + LONGEST_CLAUSE, isNumbered: token.next?.text === '1' };
    }
    if (!startsName(token) || token.start < (parties.at(-1)?.end ?? 0)) continue;
    const before = text.slice(Math.max(token.start - 28, 0), token.start);
    const isAnnounced =
      ANNOUNCED.test(before) || (token.start < FIRST_PAGE && LABELLED.test(before));
    if (!isEarly && !isAnnounced) continue;

    const words = nameFrom(token);
    const last = words.at(-1) ?? token;
    if (isPlace(words) || CALENDAR.has(last.folded) || isDefinedTerm(words)) continue;
    const after = text.slice(last.end, last.end + 120);
    const isDescribed = !isInAddress(token) && (DESCRIBED.test(after) || GIVEN_A_ROLE.test(after));
    if (isAnnounced || isDescribed || (clause && startsItem(token, clause))) {
      const isPerson =
        words.length > 1 &&
        words.every(
          ({ kind, folded }) => folded.length === 1 || (kind !== 'word' && !isGeneric(folded)),
        );
      const honours = HONOURS.exec(after)?.[0] ?? '';
      parties.push({
        start: token.start,
        end: last.end + honours.length,
        type: isPerson ? 'PERSON' : 'ORG',
      });
    }
  }
  const uncapitalised = { type: 'ORG', needs: /,\san?\s/, regex: UNCAPITALISED } as const;
  return [...parties, ...matchPatterns([uncapitalised], text.slice(0, OPENING))];
}

function opensList({ folded, next }: Token): boolean {
  if (folded === 'parties') return /[:\n]/.test(next?.gap ?? '');
  return folded === 'between' || folded === 'among' || folded === 'amongst';
}

function isAboutDocument(text: string, token: Token): boolean {
  const before = text.slice(Math.max(token.start - 300, 0), token.start);
  return (
    token.shape !== 'lower' ||
    /agreement|contract|deed|lease|licen[cs]e|made|entered|dated/i.test(before)
  );
}

/** After "between", "and", "(1)" or the bracket that closes the party before. */
function startsItem(token: Token, { isNumbered }: Clause): boolean {
  const { previous, gap } = token.previous?.folded === 'the' ? token.previous : token;
  if (!previous) return false;
  if (opensList(previous) || /["”'’]\)[,;]/.test(gap)) return true;
  if (previous.folded === 'and')
    return /[),;.:\n]/.test(previous.gap + gap) || followsName(previous);
  const isCounter = /^(?:\d|[a-z]|i{2,3})$/.test(previous.folded);
  return (
    isCounter &&
    (gap.startsWith(')') || (isNumbered && previous.shape === 'number' && /^\.\s/.test(gap)))
  );
}

/** The "and" of "between Acme and Beta", or one that follows a postal code or a legal form. */
function followsName({ previous }: Token): boolean {
  if (previous && (previous.shape === 'number' || LEGAL_FORMS.has(previous.folded))) return true;
  let token = previous;
  for (let count = 0; token && count < 9; count++, token = token.previous) {
    if (opensList(token)) return true;
  }
  return false;
}

/** As in "between the Merchant and Carrier", where a party is called by its role. */
function isDefinedTerm(words: Token[]): boolean {
  const [first] = words;
  if (!first || words.some(({ kind, folded }) => kind !== 'word' || LEGAL_FORMS.has(folded)))
    return false;
  const isBare = words.length === 1 && !/\(|^,/.test(first.next?.gap ?? '');
  return isBare || first.previous?.text === 'the' || /["“]/.test(first.gap);
}

function isInAddress({ previous, gap }: Token): boolean {
  return previous?.shape === 'number' && previous.text.length > 1 && gap === ' ';
}
