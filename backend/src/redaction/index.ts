export { findSpans, type RedactionOptions } from './find-spans.ts';
export { redact, unredacted, type Redacted } from './redact.ts';
export type { Span, SpanType } from './span.ts';
