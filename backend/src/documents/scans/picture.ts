/** One byte a pixel. */
export interface GreyPicture {
  data: Uint8Array;
  width: number;
  height: number;
}

/** A4 at 300 dpi. More costs OCR time and reads no better. */
export const MOST_PIXELS = 9_000_000;
