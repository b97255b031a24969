import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { shareStatement } from './share-statement.ts';

const violation = Object.assign(new Error('check violation'), { code: '23514' });

test('every caller gets its own result, and a bad item fails alone', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(30), { maxLength: 60 }), async (items) => {
      const double = shareStatement(String, async (batch) => {
        expect(new Set(batch).size).toBe(batch.length);
        if (batch.includes(13)) throw violation;
        return new Map(batch.map((item) => [String(item), item * 2]));
      });
      const results = await Promise.all(items.map((item) => double(item).catch((error) => error)));
      expect(results).toEqual(items.map((item) => (item === 13 ? violation : item * 2)));
    }),
    { seed: 1 },
  );
});

test('concurrent calls share statements of at most 500, and an outage is not retried by item', async () => {
  const sizes = [];
  const call = shareStatement(String, async (batch) => {
    sizes.push(batch.length);
    throw new Error('no connection');
  });
  await Promise.allSettled(Array.from({ length: 1200 }, (_, item) => call(item)));
  expect(sizes).toEqual([500, 500, 200]);
});
