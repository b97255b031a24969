import { RelayError } from '../support/index.ts';
import type { Applicant } from './impact.ts';
import { badLine, columnKey, readTable, type Row } from './read-table.ts';

/** Columns that are taken for traits without being asked for. */
const TRAITS =
  `group sex gender race ethnicity race_ethnicity ethnic_group age_band age_group disability
  religion sexual_orientation`.split(/\s+/);
const MOST_TRAITS = 12;
const YES = /^(?:yes|y|true|t|1(?:[.,]0+)?|selected|hired|shortlisted)$/i;
const NO = /^(?:no|n|false|f|0(?:[.,]0+)?|not selected|rejected)$/i;
/** The ways in which a form or a sheet says that there is no answer. */
export const UNSAID =
  /^(?:|[-–—?]|#?n\/a|null|unknown|undisclosed|not (?:known|stated|given|disclosed)|prefer not to say)$/i;

export interface SheetApplicant extends Applicant {
  modelSelected: boolean | undefined;
}

export interface Sheet {
  applicants: SheetApplicant[];
  ignoredColumns: string[];
}

/** One applicant a row. A value that could mean two things is refused, by its line. */
export function readApplicants(bytes: Buffer, moreTraits: readonly string[] = []): Sheet {
  const { columns, rows } = readTable(bytes, ['group', 'selected']);
  const traits = [
    ...new Set([...TRAITS.filter((name) => columns.includes(name)), ...moreTraits.map(columnKey)]),
  ];
  const used = [...traits, 'selected', 'model_selected', 'score'];
  checkColumns(columns, traits, used);
  if (rows.length === 0) {
    throw new RelayError(
      'bad_csv',
      'The file has a header and no applicants.',
      'Give each applicant a row under the header.',
    );
  }

  const cell = (row: Row, column: string) => row.cells[columns.indexOf(column)] ?? '';
  const readers = traits.map((trait) => ({ trait, read: groupReader(trait) }));
  const readScore = scoreReader();
  const applicants = rows.map((row) => ({
    traits: Object.fromEntries(
      readers.map(({ trait, read }) => [trait, read(cell(row, trait), row)]),
    ),
    selected: readOutcome(cell(row, 'selected'), 'selected', row),
    modelSelected: cell(row, 'model_selected')
      ? readOutcome(cell(row, 'model_selected'), 'model_selected', row)
      : undefined,
    score: readScore(cell(row, 'score'), row),
  }));
  return { applicants, ignoredColumns: columns.filter((name) => name && !used.includes(name)) };
}

function checkColumns(columns: string[], traits: string[], used: string[]): void {
  const missing = traits.find((name) => !columns.includes(name));
  if (missing !== undefined) {
    throw new RelayError(
      'bad_csv',
      `The header has no column ${missing}.`,
      'Check the names given to --traits.',
    );
  }
  const twice = used.find((name) => columns.indexOf(name) !== columns.lastIndexOf(name));
  if (twice) {
    throw new RelayError(
      'bad_csv',
      `The header has two columns named ${twice}.`,
      'Rename or remove one of them.',
    );
  }
  if (traits.length > MOST_TRAITS) {
    throw new RelayError(
      'too_large',
      `There are more than ${MOST_TRAITS} traits.`,
      'Compare fewer at a time.',
    );
  }
}

/** Spellings that differ only in letter case or a full stop are one group, named as it was first met. */
function groupReader(column: string) {
  const spellings = new Map<string, string>();
  return (value: string, { line }: Row): string | null => {
    if (value.includes('\uFFFD')) {
      throw badLine(
        line,
        `${column} has a character that is not UTF-8.`,
        'Save the sheet as “CSV UTF-8”.',
      );
    }
    if (/^(?:grand |sub-?)?totals?:?$/i.test(value)) {
      throw badLine(line, 'this looks like a sum, not an applicant.', 'Remove the row.');
    }
    if (UNSAID.test(value)) return null;
    const key = value.toLowerCase().replace(/\.$/, '');
    if (!spellings.has(key)) spellings.set(key, value);
    return spellings.get(key) ?? value;
  };
}

function readOutcome(value: string, column: string, { line }: Row): boolean {
  if (YES.test(value)) return true;
  if (NO.test(value)) return false;
  throw badLine(
    line,
    `${column} is ${value ? 'neither yes nor no' : 'empty, which could mean no or undecided'}.`,
    'Write yes or no (or 1 or 0, true or false). Remove rows that are undecided or are not applicants.',
  );
}

/** Only the order of scores matters, so any one notation will do, and a mixture will not. */
function scoreReader() {
  const seen = new Set<string>();
  return (value: string, { line }: Row): number | undefined => {
    if (UNSAID.test(value)) return undefined;
    const match =
      /^([+-]?(?:\d{1,15}|(?=[.,]\d))(?:([.,])\d{1,20})?(?:e[+-]?\d{1,2})?) ?(%?)$/i.exec(
        value.replace('−', '-'),
      );
    const { 1: number = '', 2: mark, 3: unit } = match ?? [];
    const suggestion = 'Write every score as a plain number, such as 1234.5, or leave it empty.';
    if (!match) throw badLine(line, 'score is not a number.', suggestion);
    if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(number)) {
      throw badLine(line, 'the comma in score could mark thousands or decimals.', suggestion);
    }
    seen.add(mark ?? '').add(unit ? 'percent' : 'plain');
    if ((seen.has(',') && seen.has('.')) || (seen.has('percent') && seen.has('plain'))) {
      throw badLine(line, 'score is written in another way than the scores above it.', suggestion);
    }
    return Number(number.replace(',', '.'));
  };
}
