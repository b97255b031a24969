import { compile, type FormatCallback } from 'html-to-text';
import type { Spend } from './limits.ts';
import { visibleHtml } from './visible-html.ts';

const row: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 1 });
  let cells = 0;
  for (const child of element.children) {
    if (child.type === 'tag' && cells++ > 0) builder.addInline(' | ');
    walk([child], builder);
  }
  builder.closeBlock({ trailingLineBreaks: 1 });
};

const convert = compile({
  wordwrap: false,
  formatters: { row },
  selectors: [
    { selector: 'tr', format: 'row' },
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
  // Tables used for layout leave lines that hold nothing but separators.
  return convert(visibleHtml(html, spend)).replace(/^[ |\u00a0]+$/gm, '');
}
