import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { rank } from './shortlist.ts';

test('everyone is listed once, ranked one after all who scored higher, and ties keep their order', async () => {
  await fc.assert(
    fc.property(fc.array(fc.option(fc.integer({ min: 0, max: 5 }))), (scores) => {
      const list = rank(
        scores.map((score, runId) => ({ runId, model: score === null ? null : { score } })),
      );
      const expected = [5, 4, 3, 2, 1, 0, null].flatMap((level) =>
        [...scores.keys()].filter((runId) => scores[runId] === level),
      );
      expect(list.map(({ runId }) => runId)).toEqual(expected);
      for (const { score, rank } of list) {
        const higher = scores.filter((other) => other > score).length;
        expect(rank).toBe(score === undefined ? undefined : higher + 1);
      }
    }),
    { seed: 1 },
  );
});
