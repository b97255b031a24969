import { z } from 'zod';
import { type Queryable, selectRows } from '../support/index.ts';

const dueRun = z.object({ runId: z.string(), id: z.number(), revision: z.number() });

/** Runs that may have stalled, the longest overdue first, each with its client's stamp. */
export async function findDueRuns(database: Queryable, now: Date, limit: number) {
  const rows = await selectRows(database, dueRun, {
    name: 'find due runs',
    text: `select due.id as run_id, clients.id, clients.revision
           from (select id, process_id from runs
                 where due_at <= $1
                   and process_id <> all(array(select id from processes where stopped_at is not null))
                 order by due_at limit $2) due
           join processes on processes.id = process_id join clients on clients.id = client_id`,
    values: [now, limit],
  });
  return rows.map(({ runId, ...client }) => ({ runId, client }));
}
