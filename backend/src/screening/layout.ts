import { isInstruction } from './instructions.ts';
import { isFormality, labelOf, sectionOf } from './labels.ts';
import { join, slice, split, type Traced, trim } from './traced.ts';
import { anyOf, phrase } from './vocabulary.ts';

const BULLET = /^(?:[-*–—>+]\s|[•·▪●◦‣■➢✓\uF0B7]\s?|#{1,6}\s)/;
const OPEN_END = new RegExp(
  `(?:^| )${anyOf('a an and as at by for from in my of on or the to with am is have I')}$`,
);
const PROSE = phrase(String.raw`i|my|he|she|they|is|has|\p{L}{3}\. \p{L}{1,20}`);
const OPENER = /^(?:I|My|He|She|They|His|Her|Their|The|An?|As|In|At)\b/;
/** A line with fewer words than this was ended by its writer, not by the margin. */
const WRAPPED_WORDS = 7;

/** The lines as their writer meant them: without bullets, and joined where a margin broke them. */
export function linesOf(source: Traced): Traced[] {
  const lines: Traced[][] = [];
  let previous = '';
  for (const { body } of split(source, /\n/g)) {
    const line = trim(body);
    const bullet = BULLET.exec(line.text)?.[0].length ?? 0;
    const open = lines.at(-1) ?? [];
    if (bullet === 0 && runsOn(open[0]?.text ?? '', previous, line.text)) open.push(line);
    else lines.push([trim(slice(line, bullet))]);
    previous = line.text;
  }
  return lines.map((parts) => join(parts, ' '));
}

function runsOn(first: string, previous: string, line: string): boolean {
  if (!previous || !line || /[.!?:]$/.test(previous) || sectionOf(previous)) return false;
  if (/^(?:ignore|disregard|forget) /i.test(previous)) return isInstruction(`${previous} ${line}`);
  // A small letter says nothing if its writer uses no capitals.
  const startsSmall = /^\p{Lu}/u.test(first) && /^\p{Ll}{1,30}(?:[ ,.'-]|$)/u.test(line);
  const standsAlone =
    sectionOf(line) ?? labelOf(line) ?? (isFormality(line) || isInstruction(line));
  if (standsAlone && !startsSmall) return false;
  const words = previous.split(' ', WRAPPED_WORDS).length;
  if (words > 3 && OPEN_END.test(previous.slice(-8))) return true;
  if (words < WRAPPED_WORDS || sectionOf(line) || isFormality(line) || /^\S*@/.test(line))
    return false;
  if (startsSmall || previous.endsWith(',')) return true;
  return PROSE.test(previous) && !labelOf(previous) && !OPENER.test(line);
}

/** The columns of a table's row, or the items of a line such as "Leeds | 07700 900123". */
export function cellsOf(line: Traced): Traced[] {
  return split(line, /[\t|•·▪●]/g)
    .map(({ body }) => trim(body))
    .filter(({ text }) => text !== '');
}

const SHORTENED = String.raw`\b(?:mrs?|ms|mx|dr|prof|rev|st|rd|no|tel|mob|e\.g|i\.e|inc|approx|jr|sr|b|d\.o\.b)\.`;
const INITIAL = String.raw`(?:^|[ .])(?![CR]\. (?:I|My)\b)\p{L}\.`;
const RUN_IN_LABEL = anyOf(
  'age dob date_of_birth nationality marital_status gender religion skills experience education',
);
const SENTENCE_GAP = new RegExp(
  String.raw`(?<=[.!?]["”)]?)(?:(?<!${SHORTENED}|${INITIAL}) |(?<!\bdr\.) (?=(?:i|my|he|she|they) ))|(?<=: [^:]{1,80}) (?=${RUN_IN_LABEL}:)`,
  'giu',
);

export function sentencesOf(cell: Traced): Traced[] {
  return split(cell, SENTENCE_GAP).map(({ body }) => body);
}
