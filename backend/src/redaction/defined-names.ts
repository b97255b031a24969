import { isEnglish, kindOf } from './dictionary.ts';
import { isJurisdiction } from './jurisdictions.ts';
import type { Spelling } from './name-finder.ts';
import { CONTRACT_WORDS } from './ordinary-words.ts';
import { isGeneric, partsOf } from './spellings.ts';
import type { Token } from './tokens.ts';

const DEFINITION =
  /(?:\(|\b(?:as|or|called|hereinafter|the),?\s)\s?["“'‘]([\p{L}\d][^"“”\n()]{1,40}?)[,.]?["”'’](?!\p{L})/gu;

/**
 * The short names that a contract gives its parties, where these are ordinary words: "Harbour" for
 * Harbour Freight Ltd. A role, such as "Supplier", stays readable.
 */
export function definedNames(
  texts: { text: string; tokens: Token[] }[],
  parties: string[],
): Spelling[] {
  const names = parties.map(partsOf);
  const ownWords = new Set(names.flat().filter((word) => !isGeneric(word)));
  const shortForms = new Set(names.flatMap(shortFormsOf));
  const isMadeOfName = (parts: string[]) =>
    parts.some((part) => ownWords.has(part)) &&
    parts.every((part) => ownWords.has(part) || (isGeneric(part) && !CONTRACT_WORDS.has(part)));

  const defined = texts
    .flatMap(({ text }) => Array.from(text.matchAll(DEFINITION), ([, term = '']) => term))
    .map((term) => ({ parts: partsOf(term), needsCapital: /\p{Lu}/u.test(term) }))
    .filter(
      ({ parts, needsCapital }) =>
        shortForms.has(parts.join(' ')) || (needsCapital && isMadeOfName(parts)),
    );

  // A party is often called by its first word with no definition. If the contract never uses that
  // word in lower case, it has no other meaning there.
  const firstWords = new Set(names.flatMap((parts) => parts.find((part) => part !== 'the') ?? []));
  for (const { tokens } of texts) {
    for (const { shape, folded } of tokens) if (shape === 'lower') firstWords.delete(folded);
  }
  const undefinedNames = [...firstWords]
    .filter((word) => word.length > 3 && ownWords.has(word) && isEnglish(kindOf(word)))
    .map((word) => ({ parts: [word], needsCapital: true }));

  return [...defined, ...undefinedNames]
    .filter(({ parts }) => parts.join('').length > 1 && !isJurisdiction(parts.join(' ')))
    .map((spelling) => ({ ...spelling, type: 'ORG' }));
}

/** A name's initials, with and without its legal form's, and its first two words. */
function shortFormsOf(parts: string[]): string[] {
  const letters = parts.map((part) => part.charAt(0)).join('');
  const initials = [letters, letters.slice(0, -1)].filter(
    (each) => each.length > 2 && !isGeneric(each),
  );
  const isRole = parts.slice(0, 2).some((part) => CONTRACT_WORDS.has(part));
  return parts.length > 1 && !isRole ? [...initials, parts.slice(0, 2).join(' ')] : initials;
}
