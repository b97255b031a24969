import { fold, isEnglish, kindOf, type Range } from '../redaction/index.ts';
import { RelayError } from '../support/index.ts';
import { rangeOf, rangesOf } from './traced.ts';
import { anyOf, whole } from './vocabulary.ts';

const WORD = /[\p{L}\p{M}]+(?:'(?!s\b)[\p{L}\p{M}]+)?/giu;
const SPACED_OUT = /(?<!\S)\p{L}(?: \p{L}){2,60}(?!\S)/gu;
const TITLE = anyOf('mr mrs ms miss mx dr prof professor sir dame lord lady rev');
const IS_TITLE = whole(TITLE);
const IS_JOINING = whole(anyOf('al bin da de del della den der di dos du el la le van von'));
/** Tools and methods that bear people's names. Those that are English words need no listing. */
const EPONYM = whole(
  anyOf(`
  ada alexa aurora bloomberg cassandra claude delphi django elixir erlang gatsby haskell hudson hugo
  jasmine java jekyll jenkins julia kafka karma lua maya montessori pascal perl redis sas scala
  selenium siri tesla xero`),
);
const INTRODUCED = new RegExp(
  `\\b(?:${anyOf("name_is i_am i'm call_me known_as recommend(?:ing)? regards sincerely faithfully thanks wishes signed cv_of")},?|${TITLE}\\.?) $`,
  'i',
);
const OPENS_CLAUSE = /(?:^|[,;:] |\b(?:and|that|where|when|but|\d{4}) )$/i;
const VERB = anyOf(String.raw`
  is was has had can will would who led ran built wrote took began taught won left holds brings knows
  speaks works leads runs uses manages enjoys lives (?!certified|accredited|qualified|advanced|based)\p{L}{2,15}ed`);
const ACTS = new RegExp(
  String.raw`^(?:'s?(?!\p{L})|,? (?:\p{L}{2,15}ly |also |now )?${VERB} | \p{L}{2,15}s (?:an?|the) )`,
  'iu',
);
const BEFORE_A_PERSON = /\b(?:find|found|consider(?:ing)?|hir(?:e|ing)|ask|met|about|known) $/;

export interface Names {
  /** Folded words. */
  parts: ReadonlySet<string>;
  /** Each name of several words run together: whole, and its two ends in either order. */
  joined: ReadonlySet<string>;
}

/** Where the text stands: under the letterhead or a farewell, in a list of skills, or elsewhere. */
export type Place = 'opening' | 'skills' | 'other';

interface Word extends Range {
  text: string;
  key: string;
}

function wordsOf(text: string): Word[] {
  return Array.from(text.matchAll(WORD), (match) => ({
    ...rangeOf(match),
    text: match[0],
    key: fold(match[0]).replaceAll("'", ''),
  }));
}

/** A name may be given whole, or a word at a time as a form's fields give it. */
export function readNames(names: readonly string[]): Names {
  const lists = [...names, names.filter((name) => !name.includes(' ')).join(' ')].map((name) =>
    wordsOf(name.replaceAll('’', "'").replace(/@\S*|\p{DI}/gu, ''))
      .map(({ key }) => key)
      .filter((key, at) => at > 0 || !IS_TITLE.test(key)),
  );
  const joined = lists
    .filter((list) => new Set(list).size > 1)
    .flatMap((list) => [list, [list[0], list.at(-1)], [list.at(-1), list[0]]]);
  return {
    parts: new Set(lists.flat().filter((key) => !/^[a-z]$/.test(key))),
    joined: new Set(joined.map((list) => list.join(''))),
  };
}

/** Each mention of the person, with its title, initials, middle names and possessive. */
export function findMentions(text: string, names: Names, place: Place): Range[] {
  const mentions = runsOf(text, names)
    .filter((run) => run.length > 1 || run.some((word) => isThePerson(word, text, names, place)))
    .map((run) => {
      const end = run.at(-1)?.end ?? 0;
      const possessive = /^'s?(?!\p{L})/iu.exec(text.slice(end, end + 3))?.[0] ?? '';
      return { start: run[0]?.start ?? 0, end: end + possessive.length };
    });
  const spacedOut = rangesOf(text, SPACED_OUT).filter(({ start, end }) =>
    isNameWord(fold(text.slice(start, end).replaceAll(' ', '')), names),
  );
  return [...mentions, ...spacedOut];
}

function isNameWord(key: string, { parts, joined }: Names): boolean {
  return parts.has(key) || joined.has(key);
}

function runsOf(text: string, names: Names): Word[][] {
  const words = wordsOf(text);
  const isPart = (at: number) => isNameWord(words[at]?.key ?? '', names);
  const touchesNext = (at: number) => {
    const [word, next] = [words[at], words[at + 1]];
    if (!word || !next) return false;
    const gap = text.slice(word.end, next.start);
    // "Okafor, Jane" is a name. "Python, Ruby, Sage" is not.
    if (gap === ', ') return words.length === 2 && names.joined.has(word.key + next.key);
    return /^(?:[ _-]|\. ?| ["“(]|["”)] )$/.test(gap);
  };
  const leadsIn = (at: number): boolean => {
    const { key = '', text: spelt = '', end = 0 } = words[at] ?? {};
    const isInitial = /^[B-HJ-Z]$/.test(spelt) || (key.length === 1 && text[end] === '.');
    return (isInitial || IS_TITLE.test(key) || IS_JOINING.test(key)) && touchesNext(at);
  };
  const isMiddleName = (at: number) =>
    isPart(at - 1) &&
    isPart(at + 1) &&
    touchesNext(at - 1) &&
    touchesNext(at) &&
    !/^(?:and|or|on|in|with|uses|knows|is|has)$/.test(words[at]?.key ?? '');

  const runs: Word[][] = [];
  for (const [at, word] of words.entries()) {
    const leads = leadsIn(at) && (isPart(at + 1) || (leadsIn(at + 1) && isPart(at + 2)));
    const run = runs.at(-1);
    const isBarrel =
      (run?.length ?? 0) > 1 && run?.at(-1)?.end === word.start - 1 && text[word.start - 1] === '-';
    if (!isPart(at) && !leads && !isMiddleName(at) && !isBarrel) continue;
    if (run && run.at(-1) === words[at - 1] && touchesNext(at - 1)) run.push(word);
    else runs.push([word]);
  }
  return runs;
}

/** One word that is also a tool or a plain word is the person only where it is used as a name. */
function isThePerson(word: Word, text: string, { joined }: Names, place: Place): boolean {
  if (joined.has(word.key)) return true;
  const before = text.slice(Math.max(word.start - 20, 0), word.start);
  const after = text.slice(word.end, word.end + 40);
  const isAlone = before === '' && /^\W?$/.test(after);
  if (!isEnglish(kindOf(word.key)) && !EPONYM.test(word.key)) {
    const isItem = place === 'skills' && (before.endsWith(', ') || after.startsWith(', '));
    return !isItem || INTRODUCED.test(before);
  }
  if (isAlone) return place === 'opening';
  if (/^\p{Ll}/u.test(word.text) && before !== '') return /name is $/i.test(before);
  if (INTRODUCED.test(before)) return true;
  if (OPENS_CLAUSE.test(before) || after.startsWith("'")) return ACTS.test(after);
  return place !== 'skills' && BEFORE_A_PERSON.test(before) && !/^ [\d\p{Lu}]/u.test(after);
}

/** A check of the result that shares none of the judgement above. */
export function assertNameIsGone(text: string, { joined }: Names): void {
  const words = wordsOf(text);
  const remains = words.some((word, at) => {
    const next = words[at + 1];
    const isPair = next !== undefined && text.slice(word.end, next.start) === ' ';
    return joined.has(word.key) || (isPair && joined.has(word.key + next.key));
  });
  if (!remains) return;
  throw new RelayError(
    'redaction_failed',
    'The applicant’s name was still in the text after personal details were removed, so nothing was sent.',
    'Assess this application by hand, and report the fault without the text.',
  );
}
