import type { Range } from '../redaction/index.ts';

/** Text that remembers where in the original each of its UTF-16 units stood. */
export interface Traced {
  text: string;
  from: number[];
}

export const NOTHING: Traced = { text: '', from: [] };

/** Evens out what a reader cannot see: kinds of space, line ends, ligatures, invisible marks. */
export function trace(original: string): Traced {
  const whole = { text: original, from: Array.from({ length: original.length }, (_, at) => at) };
  const visible = replace(whole, /[\p{DI}\uFB00-\uFB06\uFF01-\uFF5E‘’]/gu, ([character]) =>
    character
      .normalize('NFKC')
      .replace(/\p{DI}/u, '')
      .replace(/[‘’]/, "'"),
  );
  const lines = replace(visible, /\r\n?|[\v\f\u0085\u2028\u2029]/g, () => '\n');
  return replace(lines, /[^\S\n]+/g, ([gap]) =>
    gap.length > 2 || gap.includes('\t') ? '\t' : ' ',
  );
}

export function slice({ text, from }: Traced, start: number, end?: number): Traced {
  return { text: text.slice(start, end), from: from.slice(start, end) };
}

/** A plain string takes the place of what stands before it. */
export function concat(parts: readonly (Traced | string)[]): Traced {
  const from: number[] = [];
  for (const part of parts) {
    if (typeof part !== 'string') for (const offset of part.from) from.push(offset);
    else for (let count = part.length; count > 0; count--) from.push(from.at(-1) ?? 0);
  }
  return {
    text: parts.map((part) => (typeof part === 'string' ? part : part.text)).join(''),
    from,
  };
}

export function join(parts: readonly Traced[], separator: string): Traced {
  return concat(parts.flatMap((part, at) => (at === 0 ? [part] : [separator, part])));
}

export type Edit = Range & { text?: string };

/** Replaces or, without a text, removes each range. Ranges may overlap. */
export function edit(source: Traced, edits: readonly Edit[]): Traced {
  if (edits.length === 0) return source;
  const parts: Traced[] = [];
  let at = 0;
  for (const { start, end, text = '' } of edits.toSorted((a, b) => a.start - b.start)) {
    const placeOf = (index: number) => (index === text.length - 1 ? end - 1 : start + index);
    const from = Array.from(
      { length: text.length },
      (_, index) => source.from[Math.min(placeOf(index), end - 1)] ?? 0,
    );
    if (start >= at) parts.push(slice(source, at, start), { text, from });
    at = Math.max(at, end);
  }
  return concat([...parts, slice(source, at)]);
}

export function rangesOf(text: string, pattern: RegExp): Range[] {
  return Array.from(text.matchAll(pattern), rangeOf);
}

export function rangeOf(match: RegExpExecArray): Range {
  return { start: match.index, end: match.index + match[0].length };
}

export function replace(
  source: Traced,
  pattern: RegExp,
  by: (match: RegExpExecArray) => string,
): Traced {
  const edits = Array.from(source.text.matchAll(pattern)).flatMap((match) => {
    const text = by(match);
    return text === match[0] ? [] : [{ ...rangeOf(match), text }];
  });
  return edit(source, edits);
}

/** A piece, and the separator that stood before it. */
export interface Piece {
  lead: Traced;
  body: Traced;
}

export function split(source: Traced, separator: RegExp): Piece[] {
  const pieces: Piece[] = [];
  let last: Range = { start: 0, end: 0 };
  const finish = { start: source.text.length, end: source.text.length };
  for (const next of [...rangesOf(source.text, separator), finish]) {
    pieces.push({
      lead: slice(source, last.start, last.end),
      body: slice(source, last.end, next.start),
    });
    last = next;
  }
  return pieces;
}

export function trim(source: Traced): Traced {
  const { text } = source;
  return slice(source, text.length - text.trimStart().length, text.trimEnd().length);
}

/** Where a range of the traced text stood in the original. */
export function originOf({ from }: Traced, { start, end }: Range): Range {
  const last = Math.min(end, from.length) - 1;
  const first = from[Math.max(Math.min(start, from.length - 1), 0)] ?? 0;
  return { start: first, end: last < start ? first : (from[last] ?? first) + 1 };
}
