import { createCanvas } from '@napi-rs/canvas';
import { AnnotationMode, OPS, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { MOST_PIXELS } from '../scans/picture.ts';

const POINTS_PER_INCH = 72;

/** pdf.js draws on this canvas in Node, but its types know only the browser's. */
interface Drawable {
  render(options: Omit<RenderOptions, 'canvas'> & { canvas: unknown }): { promise: Promise<void> };
}
type RenderOptions = Parameters<PDFPageProxy['render']>[0];

export type Rendering = Awaited<ReturnType<typeof renderPage>>;

/** The page in grey, one byte a pixel. */
export async function renderPage(page: PDFPageProxy, options: { dpi: number; withText: boolean }) {
  const size = page.getViewport({ scale: 1 });
  const largest = Math.sqrt(MOST_PIXELS / (size.width * size.height));
  const viewport = page.getViewport({ scale: Math.min(options.dpi / POINTS_PER_INCH, largest) });
  const [width, height] = [Math.ceil(viewport.width), Math.ceil(viewport.height)];
  const canvas = createCanvas(width, height);
  const drawable: Drawable = page;
  await drawable.render({
    canvas,
    viewport,
    annotationMode: AnnotationMode.DISABLE,
    operationsFilter: (index, { fnArray }) => options.withText || fnArray[index] !== OPS.showText,
  }).promise;

  const rgba = canvas.data();
  const data = new Uint8Array(width * height);
  for (let pixel = 0, at = 0; pixel < data.length; pixel++, at += 4) {
    data[pixel] = (2 * (rgba[at] ?? 0) + 5 * (rgba[at + 1] ?? 0) + (rgba[at + 2] ?? 0)) >> 3;
  }
  return { data, width, height, viewport };
}

/** Out of 255. Less than this cannot be seen on a screen. */
const LEAST_CONTRAST = 16;

/** Whether a box of pixels is all one shade. */
export function isPlain(
  { data, width, height }: Rendering,
  { left, top, right, bottom } = { left: 0, top: 0, right: width, bottom: height },
): boolean {
  const [from, to] = [
    Math.max(0, Math.floor(left)),
    Math.max(0, Math.min(width, Math.ceil(right))),
  ];
  let [darkest, lightest] = [255, 0];
  for (let row = Math.max(0, Math.floor(top)); row < Math.min(height, bottom); row++) {
    for (const shade of data.subarray(row * width + from, row * width + to)) {
      darkest = Math.min(darkest, shade);
      lightest = Math.max(lightest, shade);
    }
    if (lightest - darkest >= LEAST_CONTRAST) return false;
  }
  return true;
}
