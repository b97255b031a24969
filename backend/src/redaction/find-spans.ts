import { definedNames } from './defined-names.ts';
import { kindOf } from './dictionary.ts';
import { failClosed } from './fail-closed.ts';
import { isInJurisdiction } from './jurisdictions.ts';
import { knownSpellings } from './known-names.ts';
import { nameFinder, type Spelling } from './name-finder.ts';
import { slipFinder } from './ocr-slips.ts';
import { type RedactionOptions, type Rules, rulesFrom } from './options.ts';
import { CALENDAR, TITLES } from './ordinary-words.ts';
import { readText } from './read-text.ts';
import { mergeSpans, type Span } from './span.ts';
import { firmSpellings, isGeneric, partsOf, unusualWords } from './spellings.ts';
import { visibleText } from './visible-text.ts';

/** A longer find is masked where it stands, and not looked for elsewhere. */
const LONGEST_FIND = 120;

export interface Findings {
  /** For each text, in order and without overlaps. */
  spans: Span[][];
  /** Whether any text introduces a party or names a firm. */
  hasParties: boolean;
}

/** What every layer finds in one text, in order and without overlaps. */
export function findSpans(text: string, options: RedactionOptions): Span[] {
  const rules = rulesFrom(options);
  return failClosed(() => findInAll([text], rules, knownSpellings(rules)).spans.flat());
}

/** Reads each text alone, then looks in all of them for every name that any of them gave. */
export function findInAll(texts: string[], rules: Rules, known: Spelling[]): Findings {
  const readings = texts.map((original) => {
    const visible = visibleText(original);
    return { original, ...visible, ...readText(visible.text, rules) };
  });

  const parties = distinct(readings.flatMap(({ text, parties }) => withText(text, parties)));
  const names = distinct(readings.flatMap(({ text, names }) => withText(text, names)));
  const spellings = [
    ...known,
    ...parties.flatMap((party) =>
      party.type === 'ORG' ? firmSpellings(party.text) : mentionsOf(party),
    ),
    ...(rules.profile === 'contract'
      ? definedNames(readings, [...rules.names, ...parties.map(({ text }) => text)])
      : []),
  ];
  const findSlips = slipFinder(spellings);
  const findMentions = nameFinder([...spellings, ...names.flatMap(mentionsOf)]);

  const spans = readings.map(({ original, toOriginal, tokens, shapes, parties, names }) =>
    mergeSpans([
      ...shapes.map(toOriginal),
      ...findMentions(original),
      ...[...parties, ...findSlips(tokens), ...names].map(toOriginal),
    ]),
  );
  return { spans, hasParties: parties.length > 0 };
}

type Find = Pick<Span, 'type'> & { text: string };

function withText(text: string, spans: Span[]): Find[] {
  return spans
    .filter(({ start, end }) => end - start <= LONGEST_FIND)
    .map(({ start, end, type }) => ({ text: text.slice(start, end), type }));
}

function distinct(finds: Find[]): Find[] {
  return [...new Map(finds.map((find) => [`${find.type} ${find.text}`, find])).values()];
}

/** A name that was found is looked for whole, and by each word that could stand for it. */
function mentionsOf({ text, type }: Find): Spelling[] {
  const parts = partsOf(text);
  const standIns = parts
    .filter((part) => part.length > 2 && !isGeneric(part) && !TITLES.has(part))
    .filter((part) => (type === 'PERSON' ? !CALENDAR.has(part) : kindOf(part) === 'mostly-name'));
  return [
    ...unusualWords(parts, type),
    ...standIns
      .filter((part) => !isInJurisdiction(part))
      .map((part) => ({ parts: [part], type, needsCapital: true })),
    ...(parts.length > 1 ? [{ parts, type, needsCapital: true }] : []),
  ];
}
