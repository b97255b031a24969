import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { z } from 'zod';
import { type Rendering, isPlain, renderPage } from './render-page.ts';
import { type Survey, lettersOf } from './survey-page.ts';

const number = z.number().catch(0);
const pieceSchema = z.object({
  str: z.string(),
  hasEOL: z.boolean(),
  width: number,
  height: number,
  transform: z.tuple([number, number, number, number, number, number]),
});
type Piece = z.infer<typeof pieceSchema>;

const SMALLEST_POINTS = 2;
const LIGATURE = /[\ufb00-\ufb06]/g;

/** The page's own text in the order it was drawn, which keeps columns apart. */
export async function pageText(page: PDFPageProxy, { faint }: Survey) {
  const pieces = z.array(pieceSchema).parse((await page.getTextContent()).items);
  const rendering = faint ? await renderPage(page, { dpi: 100, withText: true }) : undefined;
  const passages: string[] = [];
  let text = '';
  let wasHidden = false;

  for (const piece of pieces) {
    const isTiny = isMicroscopic(piece);
    const end = piece.hasEOL ? '\n' : '';
    for (const { 0: run, index } of (piece.str + end).matchAll(/\S+|\s+/g)) {
      const word = run.replace(LIGATURE, (ligature) => ligature.normalize('NFKC'));
      // White text on a dark band is faint and can be seen, so the rendering has the last word.
      const isHidden: boolean = !word.trim()
        ? wasHidden
        : isTiny ||
          (rendering !== undefined &&
            leavesNoMark(rendering, piece, index, index + run.length) &&
            faint.includes(lettersOf(word)));
      if (isHidden) passages.push((wasHidden ? (passages.pop() ?? '') : '') + word);
      if (!isHidden || word.includes('\n')) text += word;
      wasHidden = isHidden;
    }
  }
  return { text, hidden: passages };
}

// Some fonts misstate their height, so the width must agree.
function isMicroscopic({ str, width, height }: Piece): boolean {
  return height < SMALLEST_POINTS && width > 0 && width / str.length < SMALLEST_POINTS * 0.6;
}

/** Looks where the word should be. Letters differ in width, so the place is an estimate. */
function leavesNoMark(rendering: Rendering, piece: Piece, from: number, to: number): boolean {
  const { str, width, height, transform } = piece;
  const [a, b, , , x, y] = transform;
  const [cos, sin] = [a / Math.hypot(a, b), b / Math.hypot(a, b)];
  const [p = 1, q = 0, r = 0, s = 1, dx = 0, dy = 0] = rendering.viewport.transform;
  const middle = (width * (from + to)) / 2 / str.length;
  const reach = Math.max(height / 2, (width * (to - from)) / 3 / str.length);

  const corners = [Math.max(0, middle - reach), Math.min(width, middle + reach)].flatMap((along) =>
    [0, height * 0.7].map((up) => {
      const [pageX, pageY] = [x + along * cos - up * sin, y + along * sin + up * cos];
      return { x: p * pageX + r * pageY + dx, y: q * pageX + s * pageY + dy };
    }),
  );
  const [xs, ys] = [corners.map((corner) => corner.x), corners.map((corner) => corner.y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  return isPlain(rendering, { left, right, top: Math.min(...ys), bottom: Math.max(...ys) });
}
