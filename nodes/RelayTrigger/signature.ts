import { createHmac, timingSafeEqual } from 'node:crypto';

import { z } from 'zod/v3';

const TOLERANCE_SECONDS = 5 * 60;

const signedHeaders = z.object({
  'webhook-id': z.string(),
  'webhook-timestamp': z.string().regex(/^\d+$/),
  'webhook-signature': z.string(),
});

/** Checks a delivery as Standard Webhooks specifies. A community node cannot bring its library. */
export function isSigned(
  secret: string,
  headers: unknown,
  body: Uint8Array,
  nowMs: number,
): boolean {
  const { data } = signedHeaders.safeParse(headers);
  if (!data) return false;
  const timestamp = data['webhook-timestamp'];
  if (Math.abs(nowMs / 1000 - Number(timestamp)) > TOLERANCE_SECONDS) return false;

  const digest = createHmac('sha256', Buffer.from(secret.replace(/^whsec_/, ''), 'base64'))
    .update(`${data['webhook-id']}.${timestamp}.`)
    .update(body)
    .digest('base64');
  const expected = Buffer.from(`v1,${digest}`);
  return data['webhook-signature']
    .split(' ')
    .map((signature) => Buffer.from(signature))
    .some((offered) => offered.length === expected.length && timingSafeEqual(offered, expected));
}
