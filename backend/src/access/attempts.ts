import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import {
  HOUR,
  MINUTE,
  RelayError,
  after,
  keyedHash,
  millisecondsUntil,
  selectOne,
} from '../support/index.ts';
import type { AccessParts } from './parts.ts';

// Counted in PostgreSQL, so that every backend shares the counts and a restart keeps them.
const LIMITS = {
  passwordsForAccount: { most: 10, within: 15 * MINUTE },
  passwordsFromAddress: { most: 50, within: 15 * MINUTE },
  codesForAccount: { most: 5, within: 15 * MINUTE },
  resetsForAccount: { most: 3, within: HOUR },
  resetsFromAddress: { most: 20, within: HOUR },
  invitationsByOperator: { most: 50, within: HOUR },
};

/** A limit, and whom it is counted for. */
export type Counter = [limit: keyof typeof LIMITS, subject: string];

const keyOf = ({ masterKey }: AccessParts, counter: Counter) =>
  keyedHash(masterKey, 'attempts', ...counter);

/** One subscriber has a whole IPv6 /64, so that counts as one address. */
export function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return 'unknown';
  const bytes = ipaddr.process(address).toByteArray();
  return bytes.slice(0, 8).join('.');
}

/** Counts one attempt, and refuses it if it is past the limit. */
export async function countAttempt(parts: AccessParts, counter: Counter): Promise<void> {
  const { most, within } = LIMITS[counter[0]];
  const now = parts.clock();
  const { count, expiresAt } = await selectOne(
    parts.database,
    z.object({ count: z.number(), expiresAt: z.date() }),
    {
      text: `insert into attempts as held values ($1, 1, $3)
             on conflict (key) do update set
               count = case when held.expires_at > $2 then least(held.count, $4) + 1 else 1 end,
               expires_at = case when held.expires_at > $2 then held.expires_at else $3 end
             returning count, expires_at`,
      values: [keyOf(parts, counter), now, after(now, within), most],
    },
  );
  if (count <= most) return;
  const minutes = Math.ceil(millisecondsUntil(expiresAt, now) / MINUTE);
  const wait = minutes > 1 ? `${minutes} minutes` : 'a minute';
  throw new RelayError(
    'too_many_attempts',
    'There have been too many attempts.',
    `Try again in ${wait}.`,
  );
}

/** Counts a guess before it is checked, so that parallel guesses count too. A right one is free. */
export async function limitGuesses<Result>(
  parts: AccessParts,
  counters: Counter[],
  check: () => Promise<Result | undefined>,
): Promise<Result | undefined> {
  for (const counter of counters) await countAttempt(parts, counter);
  let wasWrong = false;
  try {
    const result = await check();
    wasWrong = result === undefined;
    return result;
  } finally {
    if (!wasWrong) {
      await parts.database.query(
        'update attempts set count = greatest(count - 1, 0) where key = any($1)',
        [counters.map((counter) => keyOf(parts, counter))],
      );
    }
  }
}

export async function forgetAttempts(parts: AccessParts, counter: Counter): Promise<void> {
  await parts.database.query('delete from attempts where key = $1', [keyOf(parts, counter)]);
}
