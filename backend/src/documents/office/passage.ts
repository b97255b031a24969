import { cleanLine, cleanText } from '../clean-text.ts';
import { mayHoldScans, type Reading } from './reading.ts';
import { cannotRead, checkSize, onlyPictures } from './refusals.ts';

export interface Passage {
  text: string;
  /** Automatic numbers as shown, each with the UTF-16 offset at which it stands in `text`. */
  clauses: { label: string; start: number }[];
}

export interface OfficeText extends Passage {
  format: 'docx' | 'doc' | 'rtf' | 'odt' | 'text';
  /** What a reader would not see, and `text` leaves out. */
  hidden: string[];
}

export const BULLET = '•';

export function paragraph(content: string, number = ''): Passage {
  const label = cleanLine(number);
  return {
    text: `${label} ${cleanText(content)}`.trim(),
    clauses: /[\p{L}\p{N}]/u.test(label) ? [{ label, start: 0 }] : [],
  };
}

/** Leaves out empty passages, and moves each clause to its new offset. */
export function join(passages: Passage[], separator = '\n'): Passage {
  const joined: Passage = { text: '', clauses: [] };
  for (const { text, clauses } of passages) {
    if (!text) continue;
    if (joined.text) joined.text += separator;
    for (const { label, start } of clauses) {
      joined.clauses.push({ label, start: joined.text.length + start });
    }
    joined.text += text;
    checkSize('characters', joined.text.length);
  }
  return joined;
}

/** Cells are parted by "|". If one has several lines, each cell starts a line of its own. */
export function row(cells: Passage[]): Passage {
  const filled = cells.slice(0, cells.findLastIndex(({ text }) => text) + 1);
  const barred = filled.map((cell, index) => (index ? join([paragraph('|'), cell], ' ') : cell));
  return join(barred, filled.some(({ text }) => text.includes('\n')) ? '\n' : ' ');
}

export interface Stories {
  headers: Passage[];
  body: Passage;
  notes: Passage[];
  footers: Passage[];
}

export function assemble(
  format: OfficeText['format'],
  { headers, body, notes, footers }: Stories,
  reading: Reading,
): OfficeText {
  // A letterhead above scanned pages is not the document's text.
  if (!/[\p{L}\p{N}]/u.test(body.text)) throw onlyPictures();
  if (mayHoldScans(reading, body.text)) {
    throw cannotRead('a picture the size of a page', 'Save it as PDF, which Relay reads by OCR.');
  }
  const whole = join([distinct(headers), body, join(notes), distinct(footers)], '\n\n');
  return { format, ...whole, hidden: reading.hidden.map(cleanText).filter(Boolean) };
}

function distinct(passages: Passage[]): Passage {
  return join([...new Map(passages.map((passage) => [passage.text, passage])).values()]);
}
