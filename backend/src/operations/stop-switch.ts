import { z } from 'zod';
import type { Client } from '../clients/index.ts';
import { type Queryable, inTransaction, selectRows } from '../support/index.ts';
import type { OperationParts, Operator } from './parts.ts';

/** While it is on, Intake still accepts work, and no model call or write starts for a live run. */
export function setStopSwitch(
  { database, audit, clock }: OperationParts,
  { client, processId, stopped }: { client: Client; processId: number; stopped: boolean },
  personId: Operator,
): Promise<void> {
  return inTransaction(database, async (transaction) => {
    const { rowCount } = await transaction.query(
      'update processes set stopped_at = $2 where id = $1 and (stopped_at is null) = $3',
      [processId, stopped ? clock() : null, stopped],
    );
    if (!rowCount) return;
    // A new revision makes attempts that are queued read the switch before they start. On resuming,
    // held runs are made to look long untouched, so that the sweeper continues them at once.
    await transaction.query(
      `update runs set revision = revision + 1,
         continuations = case when $2 then continuations else 0 end,
         touched_at = case when $2 then touched_at else 'epoch' end,
         due_at = case when $2 then due_at else $3 end
       where id = any(array(
         select id from runs where process_id = $1 and due_at is not null order by id for no key update))`,
      [processId, stopped, clock()],
    );
    const action = stopped ? 'process.stopped' : 'process.resumed';
    await audit.recordIn(transaction, {
      clientId: client.id,
      personId,
      action,
      details: { processId },
    });
  });
}

/** When each stopped process was stopped, by its id. */
export async function stoppedProcesses(database: Queryable): Promise<Map<number, Date>> {
  const rows = await selectRows(database, z.object({ id: z.number(), stoppedAt: z.date() }), {
    text: 'select id, stopped_at from processes where stopped_at is not null',
  });
  return new Map(rows.map(({ id, stoppedAt }) => [id, stoppedAt]));
}
