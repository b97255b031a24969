import { fold, isEnglish, kindOf, type Range } from '../redaction/index.ts';
import { RelayError } from '../support/index.ts';
import { rangeOf } from './traced.ts';
import { anyOf, whole } from './vocabulary.ts';

const WORD = /[\p{L}\p{M}]+(?:'(?!s\b)[\p{L}\p{M}]+)?/giu;
const TITLE = anyOf('mr mrs ms miss mx dr prof professor sir dame lord lady rev');
const IS_TITLE = whole(TITLE);
const IS_JOINING = whole(
  anyOf('al bin da de del della den der di dos du el la le van von jr sr jnr snr'),
);
/** Tools and methods that bear people's names, and are not in the dictionary as words. */
const EPONYM = whole(
  anyOf(`
  ada alexa apache aurora bloomberg cassandra claude django erlang grafana haskell hudson hugo jasmine
  java jenkins jira julia kafka kanban karma lua maya monte carlo montessori pascal perl prince redis
  ruby sage sas scala selenium tesla xero zoho`),
);
const INTRODUCED = new RegExp(
  `(?:${anyOf("name_is i_am i'm call_me called known_as recommend(?:ing)? regards sincerely faithfully thanks wishes signed cv_of")},? |\\b${TITLE}\\.? )$`,
  'i',
);
const ACTS = new RegExp(
  `^(?:'s?(?!\\p{L})|,? (?:\\p{L}{2,15}ly |also |now )?(?:${anyOf('is was has had can will would who led ran built wrote took began taught won left holds brings knows speaks works leads runs uses manages enjoys')}|\\p{L}{2,15}ed)\\b(?! (?:certified|accredited|qualified|advanced)))`,
  'iu',
);

export interface Names {
  /** Folded words. */
  parts: ReadonlySet<string>;
  /** Each name of several words, run together in either order. */
  joined: ReadonlySet<string>;
}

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

export function readNames(names: readonly string[]): Names {
  const lists = names.map((name) =>
    wordsOf(name.replaceAll('’', "'").replace(/@\S*/g, ''))
      .map(({ key }) => key)
      .filter((key, at) => at > 0 || !IS_TITLE.test(key)),
  );
  const ends = lists
    .filter((list) => list.length > 1)
    .map((list) => [list[0] ?? '', list.at(-1) ?? '']);
  return {
    parts: new Set(lists.flat().filter((key) => key.length > 1 || !/[a-z]/.test(key))),
    joined: new Set(
      [
        ...lists.filter((list) => list.length > 1),
        ...ends,
        ...ends.map((pair) => pair.toReversed()),
      ].map((list) => list.join('')),
    ),
  };
}

/** Each mention of the person, with its title, initials and middle names. */
export function findMentions(text: string, names: Names, isSkill: boolean): Range[] {
  return runsOf(text, names)
    .filter((run) => namesThePerson(run, text, names, isSkill))
    .map((run) => {
      const end = run.at(-1)?.end ?? 0;
      return {
        start: run[0]?.start ?? 0,
        end: end + (/^'s?(?!\p{L})/iu.exec(text.slice(end, end + 3))?.[0].length ?? 0),
      };
    });
}

function runsOf(text: string, { parts, joined }: Names): Word[][] {
  const words = wordsOf(text);
  const isPart = (word?: Word) =>
    word !== undefined && (parts.has(word.key) || joined.has(word.key));
  const touches = (a?: Word, b?: Word) => {
    if (!a || !b) return false;
    const gap = text.slice(a.end, b.start);
    return (
      /^(?:[ _-]|\. ?| ["“(]|["”)] )$/.test(gap) ||
      (gap === ', ' && words.length <= 4 && joined.has(a.key + b.key))
    );
  };
  const belongs = (word: Word, at: number) => {
    if (isPart(word)) return true;
    const [before, after] = [words[at - 1], words[at + 1]];
    const isLeading = (each?: Word) =>
      each !== undefined &&
      (IS_TITLE.test(each.key) ||
        IS_JOINING.test(each.key) ||
        /^[B-HJ-Z]$/.test(each.text) ||
        (each.key.length === 1 && text[each.end] === '.'));
    if (
      isLeading(word) &&
      touches(word, after) &&
      (isPart(after) || (isLeading(after) && isPart(words[at + 2])))
    )
      return true;
    const isBetween =
      isPart(before) &&
      isPart(after) &&
      before?.key !== after?.key &&
      touches(before, word) &&
      touches(word, after);
    return isBetween && !/^(?:and|or|on|in|with|uses|knows)$/.test(word.key);
  };
  const runs: Word[][] = [];
  words.forEach((word, at) => {
    if (!belongs(word, at)) return;
    const run = runs.at(-1);
    if (run && touches(run.at(-1), word)) run.push(word);
    else runs.push([word]);
  });
  return runs;
}

/** One word that is also a tool or a plain word is the person only where it is used as a name. */
function namesThePerson(run: Word[], text: string, { joined }: Names, isSkill: boolean): boolean {
  const [word] = run;
  if (!word) return false;
  if (run.length > 1 || joined.has(word.key)) return true;
  const before = text.slice(Math.max(word.start - 20, 0), word.start);
  const after = text.slice(word.end, word.end + 40);
  const isOrdinary = isEnglish(kindOf(word.key)) || EPONYM.test(word.key);
  const isCapital = !/^\p{Ll}/u.test(word.text) || text === text.toLowerCase();
  const opensClause = /(?:^|[,;:] |\b(?:and|that|where|when|but|\d{4}) )$/i.test(before);
  if (INTRODUCED.test(before)) return isCapital || !isOrdinary;
  if (
    isCapital &&
    (after.startsWith("'") || opensClause) &&
    (ACTS.test(after) ||
      (before === '' && /^ \p{Ll}{2,15}s (?:an?|the|\p{L}+) /u.test(after) && !isSkill))
  )
    return true;
  if (isSkill) return false;
  return !isOrdinary || (before === '' && /^\W?$/.test(after));
}

/** A check of the result that shares none of the judgement above. */
export function assertNameIsGone(text: string, { joined }: Names): void {
  const words = wordsOf(text);
  const remains = words.some((word, at) => {
    const next = words[at + 1];
    return (
      joined.has(word.key) ||
      (next !== undefined &&
        text.slice(word.end, next.start) === ' ' &&
        joined.has(word.key + next.key))
    );
  });
  if (!remains) return;
  throw new RelayError(
    'redaction_failed',
    'The applicant’s name was still in the text after personal details were removed, so nothing was sent.',
    'Assess this application by hand, and report the fault without the text.',
  );
}
