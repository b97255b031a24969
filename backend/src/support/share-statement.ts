import { setImmediate } from 'node:timers/promises';
import { systemCodeOf } from './errors.ts';

const MAX_BATCH = 500;
// SQL states for bad data, a broken constraint and a deadlock: one item can be the cause.
const CAUSED_BY_AN_ITEM = /^(22|23|40)...$/;

interface Waiter<Item, Result> extends PromiseWithResolvers<Result | undefined> {
  item: Item;
}

/**
 * Turns a set-based statement into a function of one item. Calls that arrive while the statement
 * is running share the next one, whichever requests they come from, so round trips and commits
 * grow with time and not with load. No two items of one batch have the same key. The statement
 * answers by key, and an item that it leaves out gets undefined.
 */
export function shareStatement<Item, Result>(
  keyOf: (item: Item) => string,
  statement: (items: Item[]) => Promise<Map<string, Result>>,
): (item: Item) => Promise<Result | undefined> {
  let waiting: Waiter<Item, Result>[] = [];
  let draining = false;

  async function run(batch: Waiter<Item, Result>[]): Promise<void> {
    try {
      const results = await statement(batch.map(({ item }) => item));
      for (const { item, resolve } of batch) resolve(results.get(keyOf(item)));
    } catch (error) {
      if (batch.length > 1 && CAUSED_BY_AN_ITEM.test(systemCodeOf(error) ?? '')) {
        await run(batch.slice(0, batch.length >> 1));
        await run(batch.slice(batch.length >> 1));
      } else {
        for (const { reject } of batch) reject(error);
      }
    }
  }

  function takeBatch(): Waiter<Item, Result>[] {
    const batch = new Map<string, Waiter<Item, Result>>();
    waiting = waiting.filter((waiter) => {
      if (batch.size === MAX_BATCH) return true;
      const key = keyOf(waiter.item);
      if (batch.has(key)) return true;
      batch.set(key, waiter);
      return false;
    });
    return [...batch.values()];
  }

  async function drain(): Promise<void> {
    draining = true;
    while (waiting.length > 0) {
      await setImmediate();
      await run(takeBatch());
    }
    draining = false;
  }

  return (item) => {
    const waiter = { item, ...Promise.withResolvers<Result | undefined>() };
    waiting.push(waiter);
    if (!draining) void drain();
    return waiter.promise;
  };
}
