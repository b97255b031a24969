import { cleanLine, cleanText } from './clean-text.ts';
import type { Document } from './document.ts';
import { findClauses } from './find-clauses.ts';

export interface Page {
  text: string;
  ocr: boolean;
  hidden: string[];
}

/** A blank page keeps its number and takes no room. */
export function joinPages(format: Document['format'], read: Page[]): Document {
  let text = '';
  const pages = read.map((page, index) => {
    const own = cleanText(page.text);
    if (text && own) text += '\n\n';
    const start = text.length;
    text += own;
    return { number: index + 1, start, end: text.length, ocr: page.ocr };
  });
  const hidden = read.flatMap((page) => page.hidden.map(cleanLine)).filter(Boolean);
  const ocr = pages.some((page) => page.ocr);
  return { format, text, ocr, pages, clauses: findClauses(text), hidden };
}
