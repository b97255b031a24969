import { createFields } from '../fields.ts';
import { createCounter, type List } from '../lists.ts';
import { WHITE, type Look } from '../look.ts';
import type { Passage } from '../passage.ts';
import { notePicture, type Reading } from '../reading.ts';
import { cannotRead, damaged } from '../refusals.ts';
import { createStory } from '../story.ts';
import { formValue, pictureSize } from './inline-objects.ts';
import { SPRM, type Properties } from './properties.ts';
import type { Span, WordFile } from './tables.ts';
import type { WordText } from './text.ts';

export interface Context extends Reading {
  file: WordFile;
  text: WordText;
  lists: List[];
  fonts: string[];
  /** Where sections end. Elsewhere the same character is a page break. */
  sectionEnds: Set<number>;
  /** The mark of the note that is referred to at this position, if one is. */
  cite(position: number): string;
}

const CELL_END = '\x07';
const SECTION_END = '\f';
const WHITE_INDEX = 8;
const AUTOMATIC = 0xff000000;
const NO_LIST = 0xf801;
const SHADINGS = [SPRM.shading, SPRM.paragraphShading];
const OLD_SHADINGS = [SPRM.highlight, SPRM.oldShading, SPRM.oldParagraphShading];

/** Reads a span of the text, with tracked changes accepted. */
export function readStory(span: Span, context: Context, paper?: string): Passage {
  const { file, text, lists, fonts } = context;
  if (span.end > text.characters.length) throw damaged();
  const story = createStory(context);
  const fields = createFields();
  const nextLabel = createCounter();

  function write(characters: string, look: Look): void {
    if (!fields.swallows(characters)) story.write(characters, look);
  }

  function readRun(start: number, end: number, properties: Properties): void {
    const look = lookOf(properties, fonts, paper);
    const symbol = properties.get(SPRM.symbol);
    const dataAt = properties.get(SPRM.dataOffset);
    for (const { 0: part, index } of text.characters
      .slice(start, end)
      .matchAll(/\p{Cc}|\P{Cc}+/gu)) {
      if (!look.vanished) write(context.cite(start + index), {});
      if (part === '\x13') fields.begin();
      else if (part === '\x14') fields.separate();
      else if (part === '\x15') write(fields.end(), look);
      else if (part === '\x1e') write('-', look);
      else if (part === '\x0e') write('\n', look);
      else if (part === '\x01' && dataAt !== undefined) {
        if (properties.get(SPRM.formData)) fields.holds(formValue(file, dataAt));
        else notePicture(context, pictureSize(file, dataAt));
      } else if (symbol !== undefined && properties.get(SPRM.special)) {
        const glyphs = String.fromCharCode(symbol >>> 16).repeat(part.length);
        write(glyphs, { ...look, font: fonts[symbol & 0xffff] });
      } else if (!/[\p{Cc}--\s]/v.test(part)) write(part, look);
    }
  }

  function labelOf(properties: Properties): string {
    const stored = properties.get(SPRM.list) ?? 0;
    if (stored === 0 || stored === NO_LIST) return '';
    const list = lists[(stored > 0x7fff ? 0x10000 - stored : stored) - 1];
    if (!list)
      throw cannotRead('clause numbers in the manner of Word 95', 'Save it as DOCX or PDF.');
    return nextLabel(list, properties.get(SPRM.listLevel) ?? 0);
  }

  function readParagraph(start: number, markAt: number): void {
    const own = text.paragraphAt(markAt);
    for (let at = start; at < markAt;) {
      const { end, properties } = text.runAt(at, own);
      if (!properties.get(SPRM.deleted)) readRun(at, Math.min(end, markAt), properties);
      at = end;
    }
    const character = text.characters[markAt];
    const mark = text.runAt(markAt, own).properties;
    const depth = own.get(SPRM.tableDepth) ?? own.get(SPRM.inTable) ?? 0;
    if (own.get(SPRM.endsRow) || own.get(SPRM.endsInnerRow)) {
      story.endRow(depth);
      return;
    }
    if (!mark.get(SPRM.deleted)) {
      const isEmpty = !story.hasText();
      const label = isEmpty && character === SECTION_END ? '' : labelOf(own);
      story.endParagraph(depth, isEmpty && mark.get(SPRM.vanished) ? '' : label);
    }
    if (character === CELL_END || own.get(SPRM.endsInnerCell)) story.endCell(depth || 1);
  }

  let start = span.start;
  for (let at = start; at < span.end; at++) {
    const character = text.characters[at];
    const endsSection = character === SECTION_END && context.sectionEnds.has(at + 1);
    if (character !== '\r' && character !== CELL_END && !endsSection) continue;
    readParagraph(start, at);
    start = at + 1;
  }
  if (/\P{Cc}/u.test(text.characters.slice(start, span.end))) throw damaged();
  fields.checkClosed();
  return story.finish();
}

function lookOf(properties: Properties, fonts: string[], paper: string | undefined): Look {
  const colour = properties.get(SPRM.colour) ?? AUTOMATIC;
  const indexed = properties.get(SPRM.colourIndex) === WHITE_INDEX ? WHITE : undefined;
  const isShaded =
    properties.get(SPRM.inTable) ||
    OLD_SHADINGS.some((sprm) => properties.get(sprm)) ||
    SHADINGS.some((sprm) => (properties.get(sprm) ?? AUTOMATIC) !== AUTOMATIC);
  return {
    vanished: Boolean(properties.get(SPRM.vanished)),
    points: (properties.get(SPRM.halfPoints) ?? 0) / 2 || undefined,
    // The channels are in reverse order, which is all one against white.
    colour: colour < AUTOMATIC ? colour.toString(16).padStart(6, '0') : indexed,
    background: isShaded ? undefined : paper,
    font: fonts[properties.get(SPRM.font) ?? -1],
    struck: Boolean(properties.get(SPRM.struck) || properties.get(SPRM.struckTwice)),
    raised: properties.get(SPRM.position) === 1,
  };
}
