import { withoutPersonalClauses } from './clauses.ts';
import { findContacts } from './contact.ts';
import { isFormality, isPersonalLabel, labelOf, listsSkills } from './labels.ts';
import { CONTACT, NAME } from './marks.ts';
import { findMentions, type Names, type Place } from './names.ts';
import { edit, join, rangesOf, type Traced } from './traced.ts';
import { lift, withoutGender } from './wording.ts';
import { speaksOfWork } from './work.ts';

/** A line's cells, each as its sentences. */
export type Cells = Traced[][];

/** The statements that may be seen of one line. */
export function readCells(cells: Cells, names: Names, section: Place): Traced[] {
  const textOf = (at: number) => cells[at]?.[0]?.text ?? '';
  const place = listsSkills(textOf(0)) ? 'skills' : section;
  const mayHoldFields = place !== 'skills' || cells.length === 2;
  const read = cells.map((sentences, at) => {
    const isField =
      isPersonalLabel(textOf(at), textOf(at + 1)) || isPersonalLabel(textOf(at - 1), textOf(at));
    return mayHoldFields && cells.length > 1 && isField
      ? []
      : readSentences(sentences, names, place);
  });
  // Beside a personal cell, one that says nothing of work belongs to it: its town, or its dates.
  const isMixed = place !== 'skills' && read.some((cell) => cell.length === 0);
  const kept = read
    .filter((cell) => cell.length > 0 && (!isMixed || cell.some(({ text }) => speaksOfWork(text))))
    .map((cell) => (cells.length > 1 ? [join(cell, ' ')] : cell))
    .flat();
  return cells.length > 1 && kept.length > 0 ? [join(kept, ' | ')] : kept;
}

function readSentences(sentences: Traced[], names: Names, section: Place): Traced[] {
  let isPersonal = false;
  return sentences.flatMap((sentence) => {
    const { text } = sentence;
    const place = listsSkills(text) ? 'skills' : section;
    const isAfterthought =
      isPersonal && /^(?:it|this|that|we|both)\b/i.test(text) && !speaksOfWork(text);
    const general = withoutPersonalClauses(marked(sentence, names, place), place === 'skills');
    isPersonal =
      isAfterthought || general.text === '' || isPersonalLabel(labelOf(text)?.label ?? '', text);
    if (isPersonal) return [];

    const neutral = withoutGender(general);
    const rest = lift(neutral, rangesOf(neutral.text, new RegExp(`[${NAME}${CONTACT}]`, 'g')));
    return /[\p{L}\p{N}]/u.test(rest.text) && !isFormality(rest.text) ? [rest] : [];
  });
}

function marked(sentence: Traced, names: Names, place: Place): Traced {
  const contacts = findContacts(sentence.text).map((range) => ({ ...range, text: CONTACT }));
  const rest = edit(sentence, contacts);
  return edit(
    rest,
    findMentions(rest.text, names, place).map((range) => ({ ...range, text: NAME })),
  );
}
