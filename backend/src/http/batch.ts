import type { FastifyBaseLogger } from 'fastify';
import { WORKING } from '../steps/index.ts';
import { type Problem, RelayError, problemOf } from '../support/index.ts';

export interface Failed {
  outcome: 'failed';
  error: Problem;
}

/** Works on every item at once. One item's failure is its own result, and touches no other. */
export function eachItem<Item, Result>(
  items: Item[],
  log: FastifyBaseLogger,
  work: (item: Item) => Promise<Result>,
): Promise<Result | Failed>[] {
  return items.map(failingAlone(log, work));
}

export function failingAlone<Item, Result>(
  log: FastifyBaseLogger,
  work: (item: Item) => Promise<Result>,
): (item: Item) => Promise<Result | Failed> {
  return (item) =>
    work(item).catch((fault: unknown): Failed => {
      if (!(fault instanceof RelayError)) log.error({ fault }, 'item failed');
      return { outcome: 'failed', error: problemOf(fault) };
    });
}

export async function whenAllDone<Result>(results: Promise<Result>[]) {
  return { results: await Promise.all(results) };
}

/** Answers before a node or a proxy gives up. Unfinished items carry on, and are asked for again. */
export async function withinTime<Result>(limitMs: number, results: Promise<Result>[]) {
  const timeUp = Promise.withResolvers<typeof WORKING>();
  const timer = setTimeout(timeUp.resolve, limitMs, WORKING);
  const answer = await whenAllDone(results.map((result) => Promise.race([result, timeUp.promise])));
  clearTimeout(timer);
  return answer;
}
