import { isEnglish, kindOf } from './dictionary.ts';
import { isJurisdiction } from './jurisdictions.ts';
import type { Spelling } from './name-finder.ts';
import { CONTRACT_WORDS } from './ordinary-words.ts';
import { isGeneric, partsOf } from './spellings.ts';
import type { Token } from './tokens.ts';

const DEFINITION =
  /(?:\(|\b(?:as|or|called|hereinafter|the),?\s)\s?["“'‘]([\p{Lu}\d][^"“”\n()]{1,40}?)[,.]?["”'’](?!\p{L})/gu;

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
  const initials = new Set(names.flatMap(initialsOf));
  const defined = texts
    .flatMap(({ text }) => Array.from(text.matchAll(DEFINITION), ([, term = '']) => partsOf(term)))
    .filter(
      (parts) =>
        initials.has(parts.join('')) ||
        (parts.some((part) => ownWords.has(part)) &&
          parts.every(
            (part) => ownWords.has(part) || (isGeneric(part) && !CONTRACT_WORDS.has(part)),
          )),
    );

  // A party is often called by its first word with no definition. If the contract never uses that
  // word in lower case, it has no other meaning there.
  const prose = new Set<string>();
  for (const { tokens } of texts) {
    for (const { shape, folded } of tokens) if (shape === 'lower') prose.add(folded);
  }
  const firstWords = names
    .flatMap((parts) => parts.find((part) => part !== 'the') ?? [])
    .filter((word) => ownWords.has(word) && isEnglish(kindOf(word)) && !prose.has(word))
    .filter((word) => word.length > 3);

  return [...defined, ...firstWords.map((word) => [word])]
    .filter((parts) => parts.join('').length > 1 && !isJurisdiction(parts.join(' ')))
    .map((parts) => ({ parts, type: 'ORG', needsCapital: true }));
}

function initialsOf(parts: string[]): string[] {
  const letters = parts.map((part) => part.charAt(0)).join('');
  return [letters, letters.slice(0, -1)].filter((each) => each.length > 2 && !isGeneric(each));
}
