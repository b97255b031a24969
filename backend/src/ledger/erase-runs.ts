import { z } from 'zod';
import type { Client } from '../clients/index.ts';
import { type Queryable, problem, selectRows } from '../support/index.ts';
import { announceErasure } from './erasures.ts';
import { heldSql, lockHolds } from './holds.ts';

const ERASED = problem(
  'erased',
  'This run’s content was erased at the request of the person it was about.',
  'Relay will do nothing more for it.',
);

// The new revision turns back every change that was worked out before the erasure.
const CLOSE = `
  update runs
  set erased_at = $3, content_removed_at = $3, closed_at = coalesce(closed_at, $3),
      revision = revision + 1, attention = null, due_at = null,
      reason = case state when 'completed' then reason else $4 end,
      state = case state when 'open' then 'set_aside' else state end
  where id = any(array(
    select id from runs
    where id = any($2) and erased_at is null and not ${heldSql('$1', 'runs.id')}
    order by id for no key update))
  returning id`;

// Without its claimant, a claim is not handed out again.
const EMPTY = `
  with removed as (delete from contents where run_id = any($1)),
  forgotten as (delete from search_terms where run_id = any($1)),
  unrated as (update step_results set closed_values = null where run_id = any($1))
  update external_writes set look_at = null, claimant_hash = null
  where run_id = any($1) and state <> 'written'`;

/** Closes and empties those of a client's runs that are not on hold, and gives their ids. */
export async function emptyRuns(
  transaction: Queryable,
  client: Client,
  ids: string[],
  now: Date,
): Promise<string[]> {
  await lockHolds(transaction, client);
  const closed = await selectRows(transaction, z.object({ id: z.string() }), {
    text: CLOSE,
    values: [client.id, ids, now, ERASED],
  });
  const erased = closed.map(({ id }) => id);
  // A statement of its own, so that it sees whatever committed while the first waited for a run.
  await transaction.query(EMPTY, [erased]);
  await announceErasure(transaction);
  return erased;
}
