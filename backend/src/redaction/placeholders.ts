import { mergeSpans, type Span, type SpanType } from './span.ts';

/** Wider than what is issued, so that an invented `[NAME_1]` or a mangled `[person_1]` is caught. */
export const PLACEHOLDER = /\[[A-Z][A-Z_]{0,30}_\d{1,9}\]/gi;

/** A span of the original text, and what stands in its place. */
export interface MaskedSpan extends Span {
  placeholder: string;
}

export interface MaskedText {
  masked: string;
  spans: MaskedSpan[];
}

export interface Masker {
  mask: (text: string, spans: Span[]) => MaskedText;
  /** The text that each placeholder issued so far stands for. */
  originals: ReadonlyMap<string, string>;
}

/** Issues one call's placeholders. The same text always gets the same one. */
export function createMasker(): Masker {
  const originals = new Map<string, string>();
  const issued = new Map<string, string>();
  const counts = new Map<SpanType, number>();

  function placeholderFor(original: string, type: SpanType): string {
    const known = issued.get(original);
    if (known) return known;
    const count = (counts.get(type) ?? 0) + 1;
    const placeholder = `[${type}_${count}]`;
    counts.set(type, count);
    issued.set(original, placeholder);
    originals.set(placeholder, original);
    return placeholder;
  }

  function mask(text: string, found: Span[]): MaskedText {
    const spans = mergeSpans([...findLookalikes(text), ...found]).map((span) => ({
      ...span,
      placeholder: placeholderFor(text.slice(span.start, span.end), span.type),
    }));
    let masked = '';
    let from = 0;
    for (const { start, end, placeholder } of spans) {
      masked += text.slice(from, start) + placeholder;
      from = end;
    }
    return { masked: masked + text.slice(from), spans };
  }

  return { mask, originals };
}

/** Masking these too means that every placeholder in the output is one that was issued. */
function findLookalikes(text: string): Span[] {
  return Array.from(text.matchAll(PLACEHOLDER), ({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
    type: 'LITERAL',
  }));
}
