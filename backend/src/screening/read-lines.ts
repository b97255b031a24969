import type { Range } from '../redaction/index.ts';
import { withoutPersonalClauses } from './clauses.ts';
import { findContacts } from './contact.ts';
import { continuesInstruction, isInstruction } from './instructions.ts';
import { isPersonalLabel, labelOf, type Section, sectionOf } from './labels.ts';
import { cellsOf, linesOf, sentencesOf } from './layout.ts';
import { findMentions, type Names } from './names.ts';
import { join, originOf, type Traced } from './traced.ts';
import { anyOf, speaksOfWork, whole } from './vocabulary.ts';
import { lift, withoutGender } from './wording.ts';

const FORMALITY = whole(
  String.raw`\W{0,3}${anyOf(String.raw`
  curriculum_vitae cv r[eé]sum[eé] page_\d{1,2}(?:_of_\d{1,2})? dear_.{1,40} (?:(?:kind|best|warm)_)?regards
  (?:yours_)?(?:sincerely|faithfully) best_wishes (?:many_)?thanks my_name_is i_am i'm mr mrs ms miss mx dr`)}(?: of| for)?\W{0,3}`,
);

interface Reading {
  names: Names;
  section: Section;
  /** Held back until something stands under it: an empty section would show that it had content. */
  heading: Traced | undefined;
  /** Inside a block of personal lines, and whether a blank line ends it. */
  block: 'none' | 'opened' | 'tight' | 'loose';
  /** The line before was a personal label without its value. */
  awaitsValue: boolean;
  statements: Traced[];
  instructions: Range[];
}

export function readLines(
  source: Traced,
  names: Names,
): Pick<Reading, 'statements' | 'instructions'> {
  const reading: Reading = {
    names,
    section: 'other',
    heading: undefined,
    block: 'none',
    awaitsValue: false,
    statements: [],
    instructions: [],
  };
  for (const line of linesOf(source)) {
    if (line.text === '') passBlank(reading);
    else readLine(reading, line);
  }
  return reading;
}

function passBlank(reading: Reading): void {
  if (reading.block === 'opened') reading.block = 'loose';
  if (reading.block === 'tight') reading.block = 'none';
}

function readLine(reading: Reading, line: Traced): void {
  const cells = cellsOf(line)
    .map((cell) => withoutInstructions(reading, sentencesOf(cell)))
    .filter((cell) => cell.length > 0);
  if (cells.length === 0) return;
  const text = cells.map((cell) => cell.map((each) => each.text).join(' ')).join('\t');
  const section = sectionOf(text);
  const isLabelled = labelOf(text) !== undefined;
  const isValue = reading.awaitsValue && !section && !isLabelled && !speaksOfWork(text);
  reading.awaitsValue =
    isPersonalLabel(text) && (text.endsWith(':') || reading.section !== 'skills');

  if (section === 'personal') reading.block = 'opened';
  else if (section)
    Object.assign(reading, { section, heading: line, block: 'none' } satisfies Partial<Reading>);
  if (section || isValue || reading.awaitsValue) return;

  if (reading.block !== 'none') {
    if (reading.block === 'opened') reading.block = 'tight';
    if (!speaksOfWork(text) && sectionOf(labelOf(text)?.label ?? '') !== 'skills') return;
  }
  if (reading.statements.length === 0 && !reading.heading && opensCv(text, reading.names))
    reading.section = 'opening';
  const statements = readCells(reading, cells);
  if (statements.length > 0 && reading.heading) {
    reading.statements.push(reading.heading);
    reading.heading = undefined;
  }
  for (const statement of statements) reading.statements.push(statement);
}

function opensCv(text: string, names: Names): boolean {
  return (
    FORMALITY.test(text) ||
    findMentions(text, names, false).length > 0 ||
    findContacts(text).length > 0
  );
}

function withoutInstructions({ instructions }: Reading, sentences: Traced[]): Traced[] {
  let open: Range | undefined;
  return sentences.filter((sentence) => {
    const range = originOf(sentence, { start: 0, end: sentence.text.length });
    if (open && (isInstruction(sentence.text) || continuesInstruction(sentence.text)))
      open.end = range.end;
    else if (isInstruction(sentence.text)) instructions.push((open = range));
    else open = undefined;
    return !open;
  });
}

function readCells(reading: Reading, cells: Traced[][]): Traced[] {
  const first = cells[0]?.[0]?.text ?? '';
  const isSkill =
    reading.section === 'skills' || sectionOf(labelOf(first)?.label ?? first) === 'skills';
  const read = cells.map((sentences, at) => {
    const [own = '', before = ''] = [sentences[0]?.text, cells[at - 1]?.[0]?.text];
    const isField =
      (!isSkill || cells.length === 2) && (isPersonalLabel(own) || isPersonalLabel(before));
    return isField ? [] : readSentences(reading, sentences, isSkill);
  });
  // Beside a personal cell, one that says nothing of work belongs to it: its town, or its dates.
  const isMixed = !isSkill && read.some((cell) => cell.length === 0);
  const kept = read.filter(
    (cell) => cell.length > 0 && (!isMixed || cell.some(({ text }) => speaksOfWork(text))),
  );
  return kept.length > 1
    ? [
        join(
          kept.map((cell) => join(cell, ' ')),
          ' | ',
        ),
      ]
    : kept.flat();
}

function readSentences(
  { names, section }: Reading,
  sentences: Traced[],
  isSkill: boolean,
): Traced[] {
  let followsPersonal = false;
  return sentences.flatMap((sentence) => {
    const label = labelOf(sentence.text)?.label ?? '';
    const isAfterthought =
      followsPersonal &&
      /^(?:it|this|that|we|both)\b/i.test(sentence.text) &&
      !speaksOfWork(sentence.text);
    const isField =
      isPersonalLabel(label) &&
      !(
        /^(?:title|mobile|health)$/i.test(label) &&
        (speaksOfWork(sentence.text) || (isSkill && sentence.text.includes(',')))
      );
    const general = withoutPersonalClauses(sentence, isSkill);
    followsPersonal = isAfterthought || isField || general.text === '';
    if (followsPersonal) return [];
    const isListed = isSkill || sectionOf(label) === 'skills';
    const neutral = withoutGender(lift(general, findMentions(general.text, names, isListed)));
    const isEmpty = !/[\p{L}\p{N}]/u.test(neutral.text) || FORMALITY.test(neutral.text);
    return isEmpty || (section === 'opening' && !isListed && isLetterhead(neutral.text))
      ? []
      : [neutral];
  });
}

/** Under the name, a few words that are neither a sentence nor a job are a place or a date. */
function isLetterhead(text: string): boolean {
  return (
    !speaksOfWork(text) &&
    !/[.!?]$/.test(text) &&
    text.split(' ', 7).length <= 6 &&
    text.split(',', 4).length <= 3
  );
}
