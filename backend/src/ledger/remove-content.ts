import { z } from 'zod';
import type { Client } from '../clients/index.ts';
import { DAY, type Queryable, after, selectOne } from '../support/index.ts';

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
      limit ${RUNS_AT_ONCE})
    returning id
  ),
  removed as (delete from contents where run_id in (select id from expired)),
  forgotten as (delete from search_terms where run_id in (select id from expired))
  select count(*)::integer from expired`;

/** Deletes the content of runs that ended longer ago than the policy allows. Gives their number. */
export async function removeExpiredContent(
  database: Queryable,
  client: Client,
  now: Date,
): Promise<number> {
  const endedBefore = after(now, -client.policy.retention_days * DAY);
  const { count } = await selectOne(database, z.object({ count: z.number() }), {
    text: REMOVE,
    values: [client.processes.map(({ id }) => id), endedBefore, now],
  });
  return count < RUNS_AT_ONCE ? count : count + (await removeExpiredContent(database, client, now));
}
