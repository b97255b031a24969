import { createRequire } from 'node:module';

const locate = (weight: string) =>
  createRequire(import.meta.url).resolve(`pdfjs-dist/standard_fonts/LiberationSans-${weight}.ttf`);

/** From a package, so that a document is the same on every machine. */
export const FONTS = { body: locate('Regular'), heading: locate('Bold') };
