import { z } from 'zod';
import type { Client } from '../clients/index.ts';
import { DAY, type Database, after, inTransaction, selectOne } from '../support/index.ts';
import { heldSql, lockHolds } from './holds.ts';

const RUNS_AT_ONCE = 5000;

// A test run may never finish, so it is closed and emptied by its age.
const REMOVE = `
  with expired as (
    update runs
    set content_removed_at = $3, revision = revision + 1, attention = null,
        closed_at = coalesce(closed_at, $3),
        state = case state when 'open' then 'set_aside' else state end
    where id in (
      select id from runs
      where process_id = any($1) and content_removed_at is null
        and (closed_at < $2 or mode = 'test' and created_at < $2)
        and not ${heldSql('$4', 'runs.id')}
      limit ${RUNS_AT_ONCE})
    returning id
  ),
  removed as (delete from contents where run_id in (select id from expired)),
  withdrawn as (
    update sign_offs set withdrawn_at = $3
    where run_id in (select id from expired) and decision_id is null and withdrawn_at is null
  ),
  forgotten as (delete from search_terms where run_id in (select id from expired))
  select count(*)::integer from expired`;

/** Deletes the content of runs that are past retention and not on hold. Gives their number. */
export async function removeExpiredContent(
  database: Database,
  client: Client,
  now: Date,
): Promise<number> {
  const endedBefore = after(now, -client.policy.retention_days * DAY);
  const { count } = await inTransaction(database, async (transaction) => {
    await lockHolds(transaction, client);
    return selectOne(transaction, z.object({ count: z.number() }), {
      text: REMOVE,
      values: [client.processes.map(({ id }) => id), endedBefore, now, client.id],
    });
  });
  return count < RUNS_AT_ONCE ? count : count + (await removeExpiredContent(database, client, now));
}
