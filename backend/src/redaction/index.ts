export { findSpans } from './find-spans.ts';
export {
  DEFAULT_KEEP,
  DEFAULT_PROFILE,
  KEEPABLE,
  PROFILES,
  type Keepable,
  type Profile,
  type RedactionOptions,
} from './options.ts';
export type { MaskedSpan } from './placeholders.ts';
export { redact, unredacted, type MaskedString, type Redacted } from './redact.ts';
export type { Range, Span, SpanType } from './span.ts';
