import { WORKING } from '../steps/index.ts';
import { MINUTE, digest } from '../support/index.ts';
import { withinTime } from './batch.ts';

/**
 * Items that outlasted their request, such as long scans. One that is sent again joins its first
 * attempt, so that waiting neither counts as another delivery nor holds another copy of the file.
 */
export function createSlowItems<Result extends object>(limitMs: number) {
  const underWay = new Map<string, Promise<Result>>();

  /** `call` is all that, beside the item, decides its result. */
  return async <Item>(call: unknown, items: Item[], start: (item: Item) => Promise<Result>) => {
    const keyOf = (item: Item) => digest(JSON.stringify([call, item]));
    const attempts = items.map((item) => {
      const key = underWay.size > 0 ? keyOf(item) : '';
      return { item, key, result: underWay.get(key) ?? start(item) };
    });
    const answer = await withinTime(
      limitMs,
      attempts.map(({ result }) => result),
    );
    for (const [index, { item, key, result }] of attempts.entries()) {
      if (answer.results[index] !== WORKING) underWay.delete(key);
      else if (!underWay.has(key)) keep(key || keyOf(item), result);
    }
    return answer;
  };

  function keep(key: string, result: Promise<Result>): void {
    underWay.set(key, result);
    void result.finally(() => setTimeout(() => underWay.delete(key), MINUTE).unref());
  }
}
