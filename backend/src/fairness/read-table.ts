import { CsvError, type Options, parse } from 'csv-parse/sync';
import { RelayError } from '../support/index.ts';

export const MOST_BYTES = 20 * 1024 * 1024;
/** Titles, notes and a `sep=` line may stand above the header. */
const HEADER_WITHIN = 50;
const DELIMITERS = [',', ';', '\t', '|'];

export interface Row {
  line: number;
  cells: string[];
}

export interface Table {
  /** As `columnKey` gives them. */
  columns: string[];
  rows: Row[];
}

export function badLine(line: number, cause: string, suggestion: string): RelayError {
  return new RelayError('bad_csv', `Line ${line}: ${cause}`, suggestion);
}

/** "Model selected", "model_selected" and " MODEL-SELECTED " are one column. */
export function columnKey(heading: string): string {
  return (
    heading
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('_') ?? ''
  );
}

/** The header is the first row that, under some delimiter, has every required column. */
export function readTable(bytes: Buffer, required: string[]): Table {
  if (bytes.length > MOST_BYTES) {
    const message = `The file is larger than ${MOST_BYTES / 1024 / 1024} MB.`;
    throw new RelayError('too_large', message, 'Leave out the columns that are not needed.');
  }
  const isHeader = ({ cells }: Row) =>
    required.every((name) => cells.map(columnKey).includes(name));
  const delimiter = DELIMITERS.find((each) =>
    rowsOf(bytes, { delimiter: each, to: HEADER_WITHIN, skip_records_with_error: true }).some(
      isHeader,
    ),
  );
  const all = delimiter ? rowsOf(bytes, { delimiter }) : [];
  const header = all.find(isHeader);
  if (!header) {
    throw new RelayError(
      'bad_csv',
      `None of the first ${HEADER_WITHIN} rows is a header with the columns ${required.join(' and ')}.`,
      'Name the columns so, give each applicant a row, and save the sheet as “CSV UTF-8”.',
    );
  }
  const rows = all.slice(all.indexOf(header) + 1);
  const overlong = rows.find(({ cells }) => cells.slice(header.cells.length).some(Boolean));
  if (overlong) {
    const suggestion =
      'Put quotes around a value that holds the separator, or name the extra column.';
    throw badLine(overlong.line, 'there are more values than the header has columns.', suggestion);
  }
  return { columns: header.cells.map(columnKey), rows };
}

function rowsOf(
  bytes: Buffer,
  options: Pick<Options, 'delimiter' | 'to' | 'skip_records_with_error'>,
): Row[] {
  const rows: Row[] = [];
  try {
    parse(bytes, {
      ...options,
      bom: true,
      record_delimiter: ['\r\n', '\n', '\r'],
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
      on_record: (record, { lines }) => {
        rows.push({ line: lines, cells: record.map(tidy) });
        return [];
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser's own message quotes the file.
    const line = (rows.at(-1)?.line ?? 0) + 1;
    throw badLine(
      line,
      'a quotation mark opens here or below and is not closed.',
      'Close it, or save the sheet again as CSV.',
    );
  }
  return rows.filter(({ cells }) => cells.some(Boolean));
}

function tidy(cell: string): string {
  return cell
    .replace(/\p{DI}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize('NFKC');
}
