import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS, createCapacity } from './capacity.ts';
import { MAX_ITEMS_PER_REQUEST, MAX_REQUEST_BYTES } from './contract.ts';

const LARGEST = { items: MAX_ITEMS_PER_REQUEST, bytes: MAX_REQUEST_BYTES };
const arrival = fc.record({
  client: fc.constantFrom('a', 'b'),
  load: fc.record({ items: fc.nat(LIMITS.client.items), bytes: fc.nat(LARGEST.bytes) }),
  ends: fc.boolean(),
});

test('whatever two clients send, each stays in its share and a third gets the largest request in', async () => {
  await fc.assert(
    fc.property(fc.array(arrival, { maxLength: 60, size: 'max' }), (arrivals) => {
      const capacity = createCapacity();
      const releases = [];
      for (const { client, load, ends } of arrivals) {
        try {
          releases.push(capacity.admit(client, load));
        } catch (error) {
          expect(error.problem.code).toBe('client_busy');
        }
        if (ends) releases.shift()?.();
        for (const { items, bytes } of capacity.inFlight.values()) {
          expect(items <= LIMITS.client.items && bytes <= LIMITS.client.bytes).toBe(true);
        }
        capacity.admit('c', LARGEST)();
      }
      for (const release of releases) release();
      for (const load of capacity.inFlight.values()) expect(load).toEqual({ items: 0, bytes: 0 });
    }),
    { seed: 7, numRuns: 50 },
  );
});
