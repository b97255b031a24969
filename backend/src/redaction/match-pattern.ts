import type { Span, SpanType } from './span.ts';

export interface Pattern {
  type: SpanType;
  /** Masks the group named `value` if there is one, so that a label stays readable. */
  regex: RegExp;
  /** A quick test that the text is worth scanning. */
  needs: RegExp;
  accept?: (value: string, before: string) => boolean;
}

export function matchPatterns(patterns: readonly Pattern[], text: string): Span[] {
  return patterns.flatMap((pattern) => matchPattern(pattern, text));
}

function matchPattern({ type, regex, needs, accept }: Pattern, text: string): Span[] {
  if (!needs.test(text)) return [];
  const spans: Span[] = [];
  // exec, because matchAll copies the regex on every call.
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    const value = match.groups?.value ?? match[0];
    const end = regex.lastIndex;
    const start = end - value.length;
    const before = text.slice(Math.max(start - 40, 0), start);
    if (accept?.(value, before) ?? true) spans.push({ start, end, type });
    // A near miss may overlap the real thing.
    else regex.lastIndex = match.index + 1;
  }
  return spans;
}
