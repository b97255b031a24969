import { CsvError, parse } from 'csv-parse/sync';
import { z } from 'zod';
import { RelayError } from '../support/index.ts';

const rowsSchema = z.array(z.array(z.string()));
const addressSchema = z.email({ pattern: z.regexes.unicodeEmail }).regex(/^[^,;<>():\uFFFD]+$/);

/** The address in `a@b.example`, `mailto:a@b.example` or `Ann <a@b.example>`. */
export function addressIn(text: string): string | undefined {
  const visible = text.replace(/\p{DI}/gu, '').trim();
  const bare = /<([^<>]*)>$/.exec(visible)?.[1] ?? visible;
  return addressSchema.safeParse(bare.replace(/^mailto:/i, '')).data;
}

/**
 * The addresses in a sheet, with or without a header. A row that cannot be read refuses the whole
 * file, since passing over it would leave someone off the list.
 */
export function readAddresses(bytes: Buffer, heading?: string): string[] {
  const rows = rowsOf(bytes);
  const { column, first } = heading === undefined ? onlyColumn(rows) : namedColumn(rows, heading);
  return rows.flatMap((cells, index) => {
    const cell = cells[column]?.trim();
    if (index < first || !cell) return [];
    const address = addressIn(cell);
    if (address !== undefined) return address;
    throw badFile(
      `Row ${index + 1} does not hold one mail address.`,
      'Correct the row, or save the sheet as “CSV UTF-8”.',
    );
  });
}

function badFile(message: string, suggestion: string): RelayError {
  return new RelayError('bad_csv', message, `Nothing was changed. ${suggestion}`);
}

function rowsOf(bytes: Buffer): string[][] {
  const options = { bom: true, relax_quotes: true, relax_column_count: true };
  const separators = { delimiter: [',', ';', '\t'], record_delimiter: ['\r\n', '\n', '\r'] };
  try {
    return rowsSchema.parse(parse(bytes, { ...options, ...separators }));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw badFile('The file cannot be read as CSV.', 'Save the sheet as “CSV UTF-8”.');
  }
}

function onlyColumn(rows: string[][]) {
  const columnsOf = (cells: string[]) =>
    cells.flatMap((cell, at) => (cell.includes('@') ? at : []));
  const [column, another] = new Set(rows.flatMap(columnsOf));
  if (column === undefined) {
    throw badFile('The file holds no mail address.', 'Save the sheet as “CSV UTF-8”.');
  }
  if (another !== undefined) {
    throw badFile('More than one column holds addresses.', 'Give the right one with --column.');
  }
  return { column, first: rows.findIndex((cells) => cells[column]?.includes('@')) };
}

function namedColumn(rows: string[][], heading: string) {
  const isHeading = (cell: string) => cell.trim().toLowerCase() === heading.trim().toLowerCase();
  const header = rows.findIndex((cells) => cells.some(isHeading));
  const column = rows[header]?.findIndex(isHeading);
  if (column !== undefined) return { column, first: header + 1 };
  throw badFile('No column has that heading.', 'Check the name given to --column.');
}
