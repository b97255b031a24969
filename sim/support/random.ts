import { createHash } from 'node:crypto';

export type NonEmpty<T> = readonly [T, ...T[]];

export interface Random {
  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number;
  oneIn(odds: number): boolean;
  pick<T>(items: NonEmpty<T>): T;
}

export function digest(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** The item at `index`, starting again at the end of the list. */
export function cycle<T>(items: NonEmpty<T>, index: number): T {
  return items[index % items.length] ?? items[0];
}

/** Each identity has its own stream, so the order in which requests arrive changes nothing. */
export function randomFor(...identity: unknown[]): Random {
  const stream = digest(...identity);
  let draws = 0;
  const below = (bound: number) =>
    Number.parseInt(digest(stream, draws++).slice(0, 12), 16) % bound;
  return {
    below,
    oneIn: (odds) => below(odds) === 0,
    pick: (items) => cycle(items, below(items.length)),
  };
}

/** Counts how often each identity was seen, from 1. */
export function createAttemptCounter(): (identity: string) => number {
  const attempts = new Map<string, number>();
  return (identity) => {
    const attempt = (attempts.get(identity) ?? 0) + 1;
    attempts.set(identity, attempt);
    return attempt;
  };
}
