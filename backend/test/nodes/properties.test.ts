import * as fc from 'fast-check';
import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { isSigned } from '../../../nodes/RelayTrigger/signature.ts';
import { chunk, MAX_CHUNK_BYTES, MAX_CHUNK_ITEMS } from '../../../nodes/shared/chunk.ts';

const seeded = { seed: 17, numRuns: 100 };

test('chunks keep every entry in order, within both limits, and are as full as they can be', async () => {
  const sizes = fc.oneof(
    { arbitrary: fc.nat(2000), weight: 200 },
    { arbitrary: fc.nat(2 * MAX_CHUNK_BYTES), weight: 1 },
  );
  const bytesOf = (entries) => entries.reduce((sum, { bytes }) => sum + bytes, 0);
  const fits = (entries) =>
    entries.length <= MAX_CHUNK_ITEMS && bytesOf(entries) <= MAX_CHUNK_BYTES;

  await fc.assert(
    fc.property(fc.array(sizes, { maxLength: 700, size: 'max' }), (bytes) => {
      const entries = bytes.map((size, index) => ({ bytes: size, index }));
      const chunks = chunk(entries);
      expect(chunks.flat()).toEqual(entries);
      for (const [index, entriesSent] of chunks.entries()) {
        expect(fits(entriesSent) || entriesSent.length === 1).toBe(true);
        const next = chunks[index + 1]?.[0];
        expect(next !== undefined && fits([...entriesSent, next])).toBe(false);
      }
    }),
    seeded,
  );
});

describe('signatures, against the Standard Webhooks library', () => {
  const now = Date.UTC(2027, 0, 4);
  const secrets = fc
    .uint8Array({ minLength: 24, maxLength: 64 })
    .map((bytes) => `whsec_${Buffer.from(bytes).toString('base64')}`);
  const bodies = fc.string({ unit: 'grapheme' });
  const sign = (secret, body, at = now) => ({
    'webhook-id': 'msg_1',
    'webhook-timestamp': String(at / 1000),
    'webhook-signature': new Webhook(secret).sign('msg_1', new Date(at), body),
  });

  test('what it signs is accepted, also beside the signature of an older secret', async () => {
    await fc.assert(
      fc.property(secrets, secrets, bodies, (secret, older, body) => {
        const headers = sign(secret, body);
        const both = `${sign(older, body)['webhook-signature']} ${headers['webhook-signature']}`;
        for (const sent of [headers, { ...headers, 'webhook-signature': both }]) {
          expect(isSigned(secret, sent, Buffer.from(body), now)).toBe(true);
        }
      }),
      seeded,
    );
  });

  test('a change to the body, a header or the secret is refused, as is a stale time', async () => {
    await fc.assert(
      fc.property(secrets, secrets, bodies, fc.string(), (secret, other, body, junk) => {
        fc.pre(secret !== other);
        const headers = sign(secret, body);
        const refused = [
          sign(secret, `${body} `),
          sign(other, body),
          sign(secret, body, now - 301_000),
          sign(secret, body, now + 301_000),
          { ...headers, 'webhook-id': 'msg_2' },
          { ...headers, 'webhook-timestamp': String(now / 1000 + 1) },
          { ...headers, 'webhook-signature': junk },
          {},
        ];
        for (const sent of refused)
          expect(isSigned(secret, sent, Buffer.from(body), now)).toBe(false);
      }),
      seeded,
    );
  });
});
