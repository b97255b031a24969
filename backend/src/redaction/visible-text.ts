import type { Span } from './span.ts';

export interface VisibleText {
  text: string;
  /** Moves a span of the visible text to its place in the original. */
  toOriginal: (span: Span) => Span;
}

/** The text without its invisible characters, so that none can hide a name or a number. */
export function visibleText(original: string): VisibleText {
  const text = original.replace(/\p{DI}/gu, '');
  if (text.length === original.length) return { text, toOriginal: (span) => span };

  const offsets: number[] = [];
  for (const { 0: run, index } of original.matchAll(/\P{DI}{1,1000}/gu)) {
    for (let at = 0; at < run.length; at++) offsets.push(index + at);
  }
  const toOriginal = ({ start, end, type }: Span): Span => ({
    start: offsets[start] ?? 0,
    end: (offsets[end - 1] ?? original.length - 1) + 1,
    type,
  });
  return { text, toOriginal };
}
