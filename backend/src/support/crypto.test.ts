import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { newKey, seal, unseal } from './crypto.ts';

test('a sealed value opens only whole, with its key, in its place', async () => {
  const key = newKey();
  await fc.assert(
    fc.property(fc.uint8Array(), fc.nat(), (bytes, position) => {
      const sealed = seal(key, 'run/input', Buffer.from(bytes));
      expect(unseal(key, 'run/input', sealed)).toEqual(Buffer.from(bytes));
      expect(() => unseal(key, 'other/input', sealed)).toThrow();
      expect(() => unseal(newKey(), 'run/input', sealed)).toThrow();
      sealed[1 + (position % (sealed.length - 1))] ^= 1;
      expect(() => unseal(key, 'run/input', sealed)).toThrow();
    }),
    { seed: 1 },
  );
});
