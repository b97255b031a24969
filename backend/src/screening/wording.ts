import type { Range } from '../redaction/index.ts';
import { inCaseOf } from './letter-case.ts';
import { CUT } from './marks.ts';
import { edit, rangesOf, replace, type Traced, trim } from './traced.ts';
import { anyOf, phrase } from './vocabulary.ts';

/** Cuts the ranges out and mends the spaces, commas, articles and capitals that would give them away. */
export function lift(source: Traced, ranges: readonly Range[]): Traced {
  if (ranges.length === 0) return source;
  const marked = edit(
    source,
    ranges.map(({ start, end }) => ({ start, end, text: CUT })),
  );
  const merged = replace(marked, /\u2060(?:[ ,]{0,2}\u2060)+/g, () => CUT);
  const bare = replace(merged, /\(\u2060\)|["“]\u2060["”]/g, () => CUT);
  const agreed = replace(bare, /\b(a)n?(?= \u2060 ?(\p{L}{1,2}))/giu, ([, a = '', next = '']) =>
    /^(?:[aeio]|u[^ks])/i.test(next) || /^[FHLMNRSX][A-Z]/.test(next) ? `${a}n` : a,
  );
  const opened = replace(agreed, /^\u2060[ ,:;–—-]{0,3}(\p{Ll}(?!\p{Lu}))?/gu, ([, letter = '']) =>
    /^\p{Ll}/u.test(source.text) ? letter : letter.toUpperCase(),
  );
  const closed = replace(opened, /(?:,| [–—-])? ?\u2060(?=[,.;:!?)]|$)/g, () => '');
  return trim(replace(closed, /(?<=[ (])\u2060 ?|\u2060/g, () => ''));
}

const PRONOUN = phrase(
  String.raw`(?:s?he|they)(?:'(?:s|d|ll|re|ve))?|him|his|hers?|them|theirs?|(?:him|her|them)sel(?:f|ves)|(?:wo)?men's|ladies'|(?:boys|girls)'|(?:mrs?|mx)\.?`,
  'g',
);
const ADVERB = anyOf(String.raw`\p{L}{2,15}ly also now often always never still then`);
const SINGULAR_VERB = new RegExp(
  String.raw`(?<=\b(?:s?he) (?:${ADVERB} )?)(?!(?:${ADVERB}|is|was|has)\b)\p{L}{1,20}s\b`,
  'giu',
);
const PLURAL_AUXILIARY = new RegExp(
  String.raw`(?<=\bthey (?:${ADVERB} )?)(?:are|were|have)\b`,
  'giu',
);
const SINGULARS = new Map(Object.entries({ are: 'is', were: 'was', have: 'has' }));

const NEUTRAL = new Map(
  Object.entries({
    waitress: 'waiter',
    actress: 'actor',
    hostess: 'host',
    stewardess: 'steward',
    manageress: 'manager',
    headmaster: 'headteacher',
    headmistress: 'headteacher',
    barmaid: 'bartender',
    barman: 'bartender',
    'native speaker': 'fluent',
    'mother tongue': 'fluent',
    'first language': 'fluent',
  }),
);
const MARKED = phrase([...NEUTRAL.keys(), String.raw`(?<=\()native(?=\))`].join('|'), 'g');
const MAN =
  /(?<=\b(?:chair|sales|fore|spokes|business|crafts|handy|post|fire|police|camera|trades))(?:wo)?man\b/gi;

/** Pronouns go, and a verb takes one form after "he", "she" and "they", or its ending would tell. */
export function withoutGender(sentence: Traced): Traced {
  const rewordings: [RegExp, (word: string) => string][] = [
    [SINGULAR_VERB, stemOf],
    [PLURAL_AUXILIARY, (word) => SINGULARS.get(word) ?? word],
    [MAN, () => 'person'],
    [MARKED, (word) => NEUTRAL.get(word) ?? 'fluent'],
  ];
  const neutral = rewordings.reduce(
    (text, [pattern, reword]) =>
      replace(text, pattern, ([word]) => inCaseOf(word, reword(word.toLowerCase()))),
    sentence,
  );
  return lift(neutral, rangesOf(neutral.text, PRONOUN));
}

function stemOf(verb: string): string {
  return verb.replace(/(?<=\p{L}{2})ies$/u, 'y').replace(/(?<=ss|sh|ch|x|o)es$|(?<!s)s$/, '');
}
