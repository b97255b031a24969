import type { Range } from '../redaction/index.ts';
import { findContacts } from './contact.ts';
import { instructionFilter } from './instructions.ts';
import { isFormality, isPersonalLabel, labelOf, listsSkills, sectionOf } from './labels.ts';
import { cellsOf, linesOf, sentencesOf } from './layout.ts';
import { findMentions, type Names, type Place } from './names.ts';
import { type Cells, readCells } from './read-cells.ts';
import { join, type Traced } from './traced.ts';
import { speaksOfWork } from './work.ts';

/** What the lines so far say about the next one. */
type Expected =
  | 'anything'
  /** After a label such as "Nationality" that stood alone. */
  | 'value'
  /** After a street, until the address ends. */
  | 'address'
  /** Under a heading such as "Interests": no line yet, then lines with or without gaps between. */
  | 'block'
  | 'tight block'
  | 'loose block';

interface Reading {
  names: Names;
  section: Place;
  expected: Expected;
  /** Held back until something stands under it: an empty section would show that it had content. */
  heading: Traced | undefined;
  statements: Traced[];
}

export function readLines(
  source: Traced,
  names: Names,
): { statements: Traced[]; instructions: Range[] } {
  const reading: Reading = {
    names,
    section: 'other',
    expected: 'anything',
    heading: undefined,
    statements: [],
  };
  const { withoutInstructions, instructions } = instructionFilter();
  for (const line of linesOf(source)) {
    const cells = cellsOf(line)
      .map((cell) => withoutInstructions(sentencesOf(cell)))
      .filter((cell) => cell.length > 0);
    if (cells.length > 0) readLine(reading, cells);
    else if (line.text === '') reading.expected = AFTER_A_GAP[reading.expected];
  }
  return { statements: reading.statements, instructions };
}

const MAY_BE_EMPTIED = /profile|summary|statement|about|information|background|^\W*languages/i;

const AFTER_A_GAP: Record<Expected, Expected> = {
  anything: 'anything',
  value: 'value',
  address: 'address',
  block: 'loose block',
  'tight block': 'anything',
  'loose block': 'loose block',
};

function readLine(reading: Reading, cells: Cells): void {
  const line = join(
    cells.map((cell) => join(cell, ' ')),
    '\t',
  );
  const section = sectionOf(line.text);
  if (section === 'personal') {
    reading.expected = 'block';
  } else if (section) {
    reading.expected = 'anything';
    reading.section = section;
    // "Accounting software" may be a skill and no heading, so only a bare one can be dropped.
    const [heading] = readCells(cells, reading.names, 'other');
    reading.heading = MAY_BE_EMPTIED.test(line.text) ? heading : undefined;
    if (heading && !reading.heading) reading.statements.push(heading);
  } else if (!isSkipped(reading, line.text)) {
    keep(reading, cells, line.text);
  }
}

/** Whether the line belongs to something personal above it, or is a label for the line below. */
function isSkipped(reading: Reading, text: string): boolean {
  const { expected, section } = reading;
  const isReferee =
    expected.endsWith('block') && (/^(?:mrs?|ms|dr|prof)\b/i.test(text) || text.includes('@'));
  const isOwn =
    (speaksOfWork(text) && !isReferee) || listsSkills(text) || labelOf(text) !== undefined;
  const isLabel = isPersonalLabel(text) && (text.endsWith(':') || section !== 'skills');
  reading.expected = isLabel ? (/address/i.test(text) ? 'address' : 'value') : 'anything';
  if (isLabel || isOwn || expected === 'anything') return isLabel;
  if (expected === 'value') return true;
  if (expected === 'address') {
    if (!isFragment(text)) return false;
    if (!/\d\p{L}{2}$|\d{4}/u.test(text)) reading.expected = 'address';
    return true;
  }
  // A short line in capitals is a heading that no list knows.
  if (/^[\p{Lu} &]{2,30}$/u.test(text) && expected !== 'block') return false;
  reading.expected = expected === 'block' ? 'tight block' : expected;
  return true;
}

function keep(reading: Reading, cells: Cells, text: string): void {
  const { names, statements } = reading;
  const isAtTop = statements.length === 0 && !reading.heading;
  const hasContact = findContacts(text).length > 0;
  const signsOn = isAtTop && (hasContact || findMentions(text, names, 'opening').length > 0);
  if (signsOn || (isFormality(text) && !/\d/.test(text))) reading.section = 'opening';
  if (hasContact && /^(?:address: )?[^,@:]*\d[^,@]* \p{L}{2,12},?$/iu.test(text.slice(0, 80)))
    reading.expected = 'address';

  const isLetterhead = (statement: Traced) =>
    reading.section === 'opening' && !speaksOfWork(statement.text) && isFragment(statement.text);
  for (const statement of readCells(cells, names, reading.section)) {
    if (isLetterhead(statement)) continue;
    if (reading.heading) statements.push(reading.heading);
    reading.heading = undefined;
    statements.push(statement);
  }
}

/** Too short to be a sentence or a list: under a name, it is a place or a date. */
function isFragment(text: string): boolean {
  return (
    !/[.!?]$|:/.test(text) && text.split(' ', 6).length <= 5 && text.split(/[,|]/, 3).length <= 2
  );
}
