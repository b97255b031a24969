import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { priceAtRates } from './price-call.ts';

test('stated rates give the cost that whole-number arithmetic gives', async () => {
  const [count, cents] = [fc.nat(2_000_000), fc.nat(10_000)];
  await fc.assert(
    fc.property(count, count, count, cents, cents, (fresh, cached, written, input, output) => {
      const cost = priceAtRates(
        { input: input / 100, output: output / 100 },
        {
          inputTokens: fresh,
          cacheReadTokens: cached,
          outputTokens: written,
          cacheWrite5mTokens: 0,
          cacheWrite1hTokens: 0,
        },
      );
      const [dollars, fraction = ''] = cost.split('.');
      expect(Number(dollars + fraction.padEnd(8, '0'))).toBe(
        (fresh + cached) * input + written * output,
      );
    }),
    { seed: 1 },
  );
});
