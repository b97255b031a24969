export type SpanType =
  | 'PERSON'
  | 'EMAIL'
  | 'URL'
  | 'PHONE'
  | 'POSTCODE'
  | 'ADDRESS'
  | 'NI_NUMBER'
  | 'COMPANY_NUMBER'
  | 'VAT_NUMBER'
  | 'SORT_CODE'
  | 'ACCOUNT_NUMBER'
  | 'IBAN'
  | 'CARD'
  /** Text that already looked like a placeholder. */
  | 'LITERAL';

/** A stretch of text to mask, in UTF-16 offsets. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
  type: SpanType;
}

export type SpanFinder = (text: string) => Span[];

/** Sorts spans and joins those that overlap, under the type of the one that starts first. */
export function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}
