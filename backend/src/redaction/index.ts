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
export { isEnglish, kindOf } from './dictionary.ts';
export { failClosed } from './fail-closed.ts';
export { matchPatterns } from './match-pattern.ts';
export { DETAILS } from './patterns.ts';
export { fold } from './words.ts';
