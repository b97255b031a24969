import { AnnotationMode, OPS, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { z } from 'zod';

/** How a page is drawn, which its text alone does not say. */
export interface Survey {
  /** The share of the page that pictures cover. Overlaps count twice. */
  pictured: number;
  /** How many coordinates its lines and curves have. */
  outlines: number;
  /** Letters drawn in a way that may not show, run together. */
  faint: string;
  /** Letters that show: drawn with ink, and not then covered by a picture of the whole page. */
  inked: number;
}

const PICTURES = new Set([
  OPS.paintImageXObject,
  OPS.paintInlineImageXObject,
  OPS.paintImageMaskXObject,
]);
const INVISIBLE_MODES = new Set<unknown>([3, 7]);
const PALE = /^#(?:[d-f].){3}$/;
const BLACK = '#000000';

const operands = z.array(z.unknown()).catch([]);
const matrix = z.union([z.array(z.number()), z.instanceof(Float32Array)]).catch([1, 0, 0, 1]);
const settings = z.array(z.tuple([z.string(), z.unknown()])).catch([]);

function areaScale(given: unknown): number {
  const [a = 1, b = 0, c = 0, d = 1] = matrix.parse(given);
  return Math.abs(a * d - b * c);
}

/** Without spaces or ligatures, which pdf.js treats differently in drawing and in text. */
export const lettersOf = (text: string) => text.normalize('NFKC').replace(/\s/g, '');

function shownLetters(glyphs: unknown): string {
  const characters = operands
    .parse(glyphs)
    .map((glyph) =>
      typeof glyph === 'object' && glyph && 'unicode' in glyph ? glyph.unicode : '',
    );
  return lettersOf(characters.join(''));
}

export async function surveyPage(page: PDFPageProxy): Promise<Survey> {
  const { fnArray, argsArray } = await page.getOperatorList({
    annotationMode: AnnotationMode.DISABLE,
  });
  const [left = 0, bottom = 0, right = 1, top = 1] = page.view;
  const survey: Survey = { pictured: 0, outlines: 0, faint: '', inked: 0 };
  // `unit` is the share of the page that a picture drawn now would cover.
  let pen = { unit: 1 / ((right - left) * (top - bottom)), fill: BLACK, alpha: 1, hasInk: true };
  const saved: (typeof pen)[] = [];
  const backgrounds = new Set<string>();

  for (const [index, operator] of fnArray.entries()) {
    const given: unknown = argsArray[index];
    const first: unknown = Array.isArray(given) ? given[0] : undefined;
    if (operator === OPS.save) saved.push({ ...pen });
    else if (operator === OPS.paintFormXObjectBegin) {
      saved.push({ ...pen });
      pen.unit *= areaScale(first);
    } else if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) {
      pen = saved.pop() ?? pen;
    } else if (operator === OPS.transform) pen.unit *= areaScale(given);
    else if (operator === OPS.setFillRGBColor) pen.fill = String(first);
    else if (operator === OPS.setTextRenderingMode) pen.hasInk = !INVISIBLE_MODES.has(first);
    else if (operator === OPS.setGState) {
      pen.alpha = Number(new Map(settings.parse(first)).get('ca') ?? pen.alpha);
    } else if (operator === OPS.constructPath) {
      const [path] = operands.parse(operands.parse(given)[1]);
      if (path instanceof Float32Array) survey.outlines += path.length;
      // Nearly every page has black rules and black text, and looking at each would be slow.
      if (pen.fill !== BLACK) backgrounds.add(pen.fill);
    } else if (PICTURES.has(operator)) {
      survey.pictured += pen.unit;
      if (pen.unit > 0.9 && pen.alpha === 1) survey.inked = 0;
    } else if (operator === OPS.showText) {
      const letters = shownLetters(first);
      const shows = pen.hasInk && pen.alpha > 0.1;
      if (shows) survey.inked += letters.length;
      if (!shows || PALE.test(pen.fill) || backgrounds.has(pen.fill)) survey.faint += letters;
    }
  }
  return survey;
}
