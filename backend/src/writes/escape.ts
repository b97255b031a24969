import { escapeUTF8 } from 'entities/escape';
import type { Format } from '../clients/index.ts';

// Control characters, and the marks that make text display in another order than it is stored.
const UNSAFE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const LINE_BREAK = /\r\n?|[\v\f\u0085\u2028\u2029]/g;

function asText(value: string): string {
  return value.toWellFormed().replace(LINE_BREAK, '\n').replace(UNSAFE, '');
}

export function escapeFor({ as }: Format, value: string): string {
  const text = asText(value);
  if (as === 'text') return text;
  if (as === 'html') return escapeUTF8(text).replaceAll('\n', '<br>');
  return text.replace(/[\n\t]+/g, ' ');
}

const graphemes = new Intl.Segmenter();

/** Escapes a value and, if it is then too long, cuts it between characters and marks the cut. */
export function escapeToFit(format: Format, value: string, room: number): string {
  const whole = escapeFor(format, value);
  if (whole.length <= room) return whole;
  // Escaping can lengthen text, so search for the longest start that still fits.
  let [fits, tooLong] = [0, value.length];
  while (tooLong - fits > 1) {
    const middle = (fits + tooLong) >> 1;
    if (escapeFor(format, value.slice(0, middle)).length < room) fits = middle;
    else tooLong = middle;
  }
  const end = graphemes.segment(value).containing(fits)?.index ?? fits;
  return room > 0 ? `${escapeFor(format, value.slice(0, end))}…` : '';
}

/** A spreadsheet runs a cell that starts with one of these. */
export function defuseFormula(cell: string): string {
  return /^\s*[=+\-@＝＋－＠]/.test(cell) ? `'${cell}` : cell;
}
