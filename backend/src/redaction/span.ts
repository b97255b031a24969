export type SpanType =
  | 'PERSON'
  | 'ORG'
  /** A word that is not known to be harmless: a person, a firm, a place or a product. */
  | 'NAME'
  | 'HANDLE'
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
  /** Any other number that may single someone out. */
  | 'ID'
  | 'DATE'
  | 'SUM'
  /** Text that already looked like a placeholder. */
  | 'LITERAL';

/** A stretch of text in UTF-16 offsets. `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** A stretch of text to mask. */
export interface Span extends Range {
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

/** The spans that no range wholly covers. Both lists must be sorted and free of overlaps. */
export function outside(spans: Span[], ranges: Range[]): Span[] {
  let at = 0;
  return spans.filter(({ start, end }) => {
    while ((ranges[at]?.end ?? Infinity) <= start) at++;
    const range = ranges[at];
    return !range || range.start > start || range.end < end;
  });
}
