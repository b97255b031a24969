import { formatNumber } from './number-formats.ts';

/** Gives the next mark each time it is called: [1], [2] and so on. */
export function noteMarks(format: string, first = 1): () => string {
  let next = first;
  return () => `[${formatNumber(next++, format)}]`;
}
