import { isEnglish, kindOf } from './dictionary.ts';
import { isInJurisdiction, isJurisdiction } from './jurisdictions.ts';
import type { Spelling } from './name-finder.ts';
import {
  CONTRACT_WORDS,
  FILLERS,
  GRAMMAR,
  LEGAL_FORMS,
  NAME_WORDS,
  ROLE_WORDS,
  TRADE_WORDS,
} from './ordinary-words.ts';
import type { SpanType } from './span.ts';
import { findWords } from './words.ts';

/** The folded words of a name. */
export function partsOf(name: string): string[] {
  return name
    .split(/[^\p{L}\p{M}\p{N}\p{DI}]+/u)
    .map((part) => findWords(part).reduce((folded, word) => folded + word.folded, ''))
    .filter(Boolean);
}

/** A person's name whole and by each part, in any case unless the part is an everyday word. */
export function personSpellings(name: string): Spelling[] {
  // "O'Brien-Smith" is a part, and so are "O'Brien", "Brien" and "Smith".
  const pieces = [name, ...name.split(/\s/), ...name.split(/[\s\p{Pd}]/u), ...name.split(/\P{L}/u)];
  return [...new Set(pieces)]
    .map(partsOf)
    .filter((parts) => identifies(parts.join('')))
    .map((parts) => ({ parts, type: 'PERSON', needsCapital: isEveryday(parts) }));
}

/** A firm's name whole, without its legal form, by its first words, and by each unusual word. */
export function firmSpellings(name: string): Spelling[] {
  const whole = partsOf(name);
  const core = whole.slice(whole[0] === 'the' ? 1 : 0, whole.findLastIndex(isNamePart) + 1);
  const openings = core
    .map((_, at) => core.slice(0, at + 1))
    .filter((parts) => parts.length > 1 && isNamePart(parts.at(-1) ?? ''))
    .filter((parts) => !parts.every(isGeneric) && !isJurisdiction(parts.join(' ')));
  const shortForms = core.every(isGeneric) && core.length < 2 ? [] : [core, ...openings];
  return [
    ...(identifies(whole.join('')) ? [spelling(whole, 'ORG', whole.length === 1)] : []),
    ...shortForms
      .filter((parts) => identifies(parts.join('')) && !isJurisdiction(parts.join(' ')))
      .map((parts) => spelling(parts, 'ORG', /\p{Lu}/u.test(name))),
    ...unusualWords(core, 'ORG'),
  ];
}

/** Those words of a name that mean nothing else. */
export function unusualWords(parts: string[], type: SpanType): Spelling[] {
  return parts
    .filter((part) => part.length > 2 && identifies(part) && isNamePart(part))
    .filter((part) => !isEnglish(kindOf(part)) && !isInJurisdiction(part))
    .map((part) => ({ parts: [part], type, needsCapital: part.length < 4 }));
}

export function looksLikeFirm(name: string): boolean {
  return partsOf(name).some((part) => part.length > 1 && isGeneric(part));
}

/** Whether the word could be in any firm's name, or any contract. */
export function isGeneric(word: string): boolean {
  return (
    LEGAL_FORMS.has(word) || TRADE_WORDS.has(word) || CONTRACT_WORDS.has(word) || GRAMMAR.has(word)
  );
}

function spelling(parts: string[], type: SpanType, mayBeProse: boolean): Spelling {
  const isProse = parts.every((part) => part.length < 3 || isEnglish(kindOf(part)));
  return { parts, type, needsCapital: mayBeProse && isProse };
}

function isNamePart(word: string): boolean {
  return !LEGAL_FORMS.has(word) && !GRAMMAR.has(word) && !/^[a-z]$/.test(word);
}

/** An initial, a number or a title alone identifies nobody. */
function identifies(letters: string): boolean {
  return !/^(?:\p{Ll}?|\d+)$/u.test(letters) && !FILLERS.has(letters);
}

/** "will" and "order desk" are everyday words. "will green" is a person. */
function isEveryday(parts: string[]): boolean {
  const allEveryday = parts.every(
    (part) => NAME_WORDS.has(part) || ROLE_WORDS.has(part) || FILLERS.has(part),
  );
  return allEveryday && (parts.length === 1 || parts.some((part) => ROLE_WORDS.has(part)));
}
