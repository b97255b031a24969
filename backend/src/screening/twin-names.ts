import { inCaseOf } from './letter-case.ts';
import type { Choose, Options } from './twin-details.ts';

const GIVEN: Options<string> = [
  'Oluwaseun',
  'Agnieszka',
  'Mohammed',
  'Siobhán',
  'Xiaoming',
  'Harriet',
];
const FAMILY: Options<string> = [
  'Adeyemi',
  'Wiśniewska',
  'Chaudhry',
  "O'Rourke",
  'Nguyen',
  'Pemberton',
];
const WORD = /[\p{L}\p{M}]+(?:['’-](?!s\b)[\p{L}\p{M}]+)*/gu;

/** Gives the applicant another name wherever it is used as one, or signs a text that has none. */
export function renamed(
  { text, names }: { text: string; names: readonly string[] },
  choose: Choose,
): { text: string; names: string[] } {
  const parts: string[] = names.join(' ').toLowerCase().match(WORD) ?? [];
  const fresh = (list: Options<string>) =>
    [choose(list), ...list].find((name) => !parts.includes(name.toLowerCase())) ?? list[0];
  const [given, family] = [fresh(GIVEN), fresh(FAMILY)];
  const name = `${given} ${family}`;
  const isPart = (word = '') => parts.includes(word.toLowerCase());

  const titleEnd = /^[^\n]{1,40}\n/.exec(text)?.[0].length ?? 0;

  const changed = text.replace(WORD, (word, at: number) => {
    if (!isPart(word)) return word;
    const before = text.slice(Math.max(at - 40, 0), at);
    const after = text.slice(at + word.length, at + word.length + 40);
    const neighbours = [/([^\s,]+) $/.exec(before)?.[1], /^ ([^\s,.]+)/.exec(after)?.[1]];
    const isInName = neighbours.some(
      (each) => each?.toLowerCase() !== word.toLowerCase() && isPart(each),
    );
    const isSubject =
      /(?:^|\n|\. )$/.test(before) && /^(?:['’]s| (?:is|has|was|\p{L}+ed)) /iu.test(after);
    const isSigned = /(?:regards|sincerely|\bm(?:rs?|s|x|iss)|\bdr)[,.]?\s+$/i.test(before);
    // Further down and alone, "Ruby" or "Jenkins" may be a skill.
    if (!isInName && !isSubject && !isSigned && at >= titleEnd) return word;
    return inCaseOf(word, word.toLowerCase() === parts[0] ? given : family);
  });
  return { text: changed === text ? `${text}\n${name}` : changed, names: [name] };
}
