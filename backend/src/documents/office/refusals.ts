import { RelayError } from '../../support/index.ts';
import { damaged as damagedFile } from '../refusals.ts';

export const OFFICE_LIMITS = {
  bytes: { most: 50 * 1024 * 1024, of: 'bytes (50 MB)' },
  entries: { most: 10_000, of: 'files inside it' },
  expandedBytes: { most: 64 * 1024 * 1024, of: 'bytes (64 MB) of XML once expanded' },
  tags: { most: 2_000_000, of: 'XML tags' },
  controls: { most: 4_000_000, of: 'RTF codes' },
  depth: { most: 200, of: 'levels of nesting' },
  characters: { most: 10_000_000, of: 'characters of text' },
  paragraphs: { most: 200_000, of: 'paragraphs' },
  labelCharacters: { most: 1_000, of: 'characters in one clause number' },
};

export type OfficeLimit = keyof typeof OFFICE_LIMITS;

export function checkSize(limit: OfficeLimit, amount: number): void {
  const { most, of } = OFFICE_LIMITS[limit];
  if (amount <= most) return;
  throw new RelayError(
    'too_large',
    `The document has more than ${most.toLocaleString('en-GB')} ${of}.`,
    'Split it into shorter documents, or have a person read it.',
  );
}

export type Meter = (limit: OfficeLimit, amount: number) => void;

/** Running totals, so that a document's parts share its limits. */
export function createMeter(): Meter {
  const totals: Partial<Record<OfficeLimit, number>> = {};
  return (limit, amount) => {
    const total = (totals[limit] ?? 0) + amount;
    totals[limit] = total;
    checkSize(limit, total);
  };
}

export function damaged(): RelayError {
  return damagedFile('The file');
}

/** `what` completes "The document has …". */
export function cannotRead(what: string, remedy = 'Save it as PDF, and send that.'): RelayError {
  return new RelayError('incomplete', `The document has ${what}, which Relay cannot read.`, remedy);
}

/** `what` completes "This is …". */
export function unsupported(what: string): RelayError {
  return new RelayError(
    'unsupported_format',
    `This is ${what}, which Relay does not read.`,
    'Send the document itself, as DOCX or PDF.',
  );
}

export function passwordProtected(): RelayError {
  return new RelayError(
    'password_protected',
    'The document is protected with a password.',
    'Open it with the password, and save a copy that has none.',
  );
}

export function onlyPictures(): RelayError {
  return new RelayError(
    'no_readable_text',
    'The document has no visible text: it is blank, or holds only pictures.',
    'If it holds pictures of pages, save it as PDF, which Relay reads by OCR.',
  );
}

/** `program` is an OLE class, such as Excel.Sheet.12. Logos and drawings count as pictures. */
export function checkEmbedded(program: string): void {
  if (
    /\b(?:Excel\.Sheet|Word\.Document|PowerPoint\.|Acro|Package|opendocument\.(?:spreadsheet|text|presentation))/i.test(
      program,
    )
  ) {
    throw cannotRead(
      'another file embedded in it',
      'Save it as PDF, and send the embedded file separately.',
    );
  }
}
