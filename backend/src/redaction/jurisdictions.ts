import { isCapitalised, type Token } from './tokens.ts';
import { fold } from './words.ts';

/** Places with their own law that are not countries, and countries' other names. */
const WITHIN_COUNTRIES = `england, wales, scotland, northern ireland, great britain, britain, america,
  korea, hong kong, macau, turkey, czech republic, holland, dubai, abu dhabi, alabama, alaska,
  arizona, arkansas, california, colorado, connecticut, delaware, florida, hawaii, idaho, illinois,
  indiana, iowa, kansas, kentucky, louisiana, maine, maryland, massachusetts, michigan, minnesota,
  mississippi, missouri, montana, nebraska, nevada, new hampshire, new jersey, new mexico, new york,
  north carolina, north dakota, ohio, oklahoma, oregon, pennsylvania, rhode island, south carolina,
  south dakota, tennessee, texas, utah, vermont, virginia, washington, west virginia, wisconsin,
  wyoming, district of columbia, alberta, british columbia, manitoba, new brunswick, newfoundland,
  nova scotia, ontario, quebec, saskatchewan, new south wales, queensland, tasmania,
  south australia, western australia, prc`;

let places: { names: ReadonlySet<string>; words: ReadonlySet<string> } | undefined;

/** Takes folded words joined by spaces. */
export function isJurisdiction(name: string): boolean {
  return (places ??= listPlaces()).names.has(name);
}

/** "york" in a firm's name must not mask the law of New York. */
export function isInJurisdiction(word: string): boolean {
  return (places ??= listPlaces()).words.has(word);
}

function listPlaces() {
  const names = [...WITHIN_COUNTRIES.split(/,\s+/), ...countries()];
  return { names: new Set(names), words: new Set(names.flatMap((name) => name.split(' '))) };
}

function countries(): string[] {
  const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const letters = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ');
  return letters.flatMap((a) => letters.flatMap((b) => regions.of(a + b) ?? [])).map(fold);
}

const LAW_OF =
  /\b(?:laws?|courts?)\s+(?:of|in)\s+(?:the\s+)?(?:(?:state|commonwealth|province|republic|canton|kingdom)\s+of\s+)?$/i;

/** Settles each place whose law could govern, so that only a party's name can mask it. */
export function settleJurisdictions(text: string, tokens: Token[]): void {
  for (const token of tokens) {
    if (!isCapitalised(token)) continue;
    if (isInJurisdiction(token.folded)) settlePlaceFrom(token);
    // "the laws of the Canton of Zurich", "Swiss law".
    if (token.kind !== 'name' && token.kind !== 'mostly-name') continue;
    const before = text.slice(Math.max(token.start - 60, 0), token.start);
    if (LAW_OF.test(before) || /^laws?$/.test(token.next?.text ?? '')) token.settled = true;
  }
}

function settlePlaceFrom(first: Token): void {
  const words = [first, first.next, first.next?.next].filter((word) => word !== undefined);
  const folded = words.map((word) => word.folded);
  const last = words.findLastIndex((_, at) => isJurisdiction(folded.slice(0, at + 1).join(' ')));
  for (const word of words.slice(0, last + 1)) word.settled = true;
}
