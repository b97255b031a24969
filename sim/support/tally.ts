import type { Model } from '../model/serve-model.ts';
import type { Records } from '../records/serve-records.ts';
import type { Match } from './script.ts';

/** Which records and model calls are one client's. */
export interface Scope {
  /** Each item should have exactly one record in each of these. */
  collections: readonly string[];
  /** Counts only the model calls whose user content matches. All of them by default. */
  callsWith?: Match;
}

export interface Audit {
  /** Copies of mail acknowledged, or files put in the folder. */
  delivered: number;
  modelCalls: number;
  secondAnswers: number;
  targetRecords: number;
  /** Records beyond the first for one item in one collection. */
  duplicates: number;
  /** Delivered items that lack a record and are not with a person. */
  lost: number;
  /** Records and model calls that nothing delivered should have caused. */
  unexpected: number;
}

const wordsOf = (text: string) => text.match(/[\p{L}\p{N}]+/gu) ?? [];
export const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

export function valuesOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.values(value).map(valuesOf).join('\n');
}

/** Counts the texts that hold a reference as whole words, so that ENQ-12 is not found in ENQ-121. */
export function indexMentions(texts: string[]): (reference: string) => number {
  const byWord = new Map<string, string[]>();
  for (const text of texts) {
    const words = wordsOf(text);
    const spaced = ` ${words.join(' ')} `;
    for (const word of new Set(words)) {
      const holders = byWord.get(word) ?? [];
      holders.push(spaced);
      byWord.set(word, holders);
    }
  }
  return (reference) => {
    const words = wordsOf(reference);
    const [rarest = []] = words
      .map((word) => byWord.get(word) ?? [])
      .sort((a, b) => a.length - b.length);
    return rarest.filter((text) => text.includes(` ${words.join(' ')} `)).length;
  };
}

export function tally(
  { model, records }: { model: Model; records: Records },
  { collections, callsWith = '' }: Scope,
) {
  const stored = collections.map((name) => records.list(name).map(({ body }) => valuesOf(body)));
  const counters = stored.map(indexMentions);
  const calls = model.callsWith(callsWith);
  return {
    calls,
    totals: {
      modelCalls: calls.length,
      targetRecords: stored.flat().length,
    },
    recordsFor: (reference: string) => {
      const counts = counters.map((count) => count(reference));
      return { counts, duplicates: sum(counts.map((count) => Math.max(0, count - 1))) };
    },
  };
}
