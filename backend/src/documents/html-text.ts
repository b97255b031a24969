import { compile } from 'html-to-text';
import type { Spend } from './limits.ts';
import { visibleHtml } from './visible-html.ts';

// A control character, which no text keeps, tells a cell's end from a typed "|".
const CELL_END = '\x1f';

const convert = compile({
  wordwrap: false,
  selectors: [
    { selector: 'tr', format: 'block', options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    // Every cell ends with a separator, so that cells stay apart in malformed tables too.
    ...['td', 'th'].map((selector) => ({
      selector,
      format: 'inlineSurround',
      options: { suffix: ` ${CELL_END} ` },
    })),
    { selector: 'hr', options: { length: 10 } },
    // The library trims with a pattern that is quadratic in a run of line breaks.
    { selector: 'blockquote', options: { trimEmptyLines: false } },
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({
      selector,
      options: { uppercase: false },
    })),
    ...['dt', 'dd', 'caption', 'address', 'center', 'figure', 'fieldset'].map((selector) => ({
      selector,
      format: 'block',
    })),
  ],
});

/** The text that a reader sees, with quotes marked ">" and table cells parted by "|". */
export function htmlText(html: string, spend: Spend): string {
  return convert(visibleHtml(html, spend)).split('\n').map(partCells).join('\n');
}

function partCells(line: string): string {
  const cells = line.split(CELL_END);
  return cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== '') + 1).join('|');
}
