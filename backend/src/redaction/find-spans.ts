import { knownNameFinder } from './known-names.ts';
import { findPatterns } from './patterns.ts';
import { mergeSpans, type Span, type SpanFinder } from './span.ts';

export interface RedactionOptions {
  /** Names known to be in the text, such as a sender's. */
  names: readonly string[];
}

/** What every layer finds in a text, in order and without overlaps. */
export function findSpans(text: string, { names }: RedactionOptions): Span[] {
  return allLayers(knownNameFinder(names))(text);
}

export function allLayers(findNames: SpanFinder): SpanFinder {
  const layers = [findPatterns, findNames];
  return (text) => mergeSpans(layers.flatMap((find) => find(text)));
}
