import type { MaskedText } from './placeholders.ts';
import type { Range } from './span.ts';

export type Locator = (quote: string) => Range | undefined;

const INSIDE_PLACEHOLDER = -1;

/** Maps the first place where a quote occurs in the masked text back to the original. */
export function locator({ masked, spans }: MaskedText): Locator {
  // The original offset of each boundary between two characters of the masked text.
  const offsets = new Int32Array(masked.length + 1).fill(INSIDE_PLACEHOLDER);
  let [at, original] = [0, 0];
  for (const { start, end, placeholder } of spans) {
    while (original <= start) offsets[at++] = original++;
    at += placeholder.length - 1;
    original = end;
  }
  while (at <= masked.length) offsets[at++] = original++;

  const plain = plainForm(masked);
  // The same for the plain form, in which a run of white space is one character.
  const boundaries = offsets.filter((_, index) => !continuesSpace(masked, index));

  return (quote) => {
    const sought = plainForm(quote).trim();
    if (!sought) return undefined;
    for (let from = plain.indexOf(sought); from >= 0; from = plain.indexOf(sought, from + 1)) {
      const start = boundaries[from] ?? INSIDE_PLACEHOLDER;
      const end = boundaries[from + sought.length] ?? INSIDE_PLACEHOLDER;
      if (start !== INSIDE_PLACEHOLDER && end !== INSIDE_PLACEHOLDER) return { start, end };
    }
    return undefined;
  };
}

function plainForm(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[‘’‚‛]/g, "'")
    .replace(/[“”„‟]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, '-');
}

function continuesSpace(text: string, index: number): boolean {
  return /\s/.test(text.charAt(index)) && /\s/.test(text.charAt(index - 1));
}
