import { validate as isUuid } from 'uuid';
import { z } from 'zod';
import type { Mode } from '../ledger/index.ts';
import { type Queryable, selectRow, selectRows } from '../support/index.ts';

const queued = z.object({
  id: z.string(),
  runId: z.string(),
  processId: z.number(),
  step: z.string(),
  requestedAt: z.date(),
});
export type Queued = z.infer<typeof queued>;

/** Open sign-offs, oldest first. */
export function listOpenSignOffs(
  database: Queryable,
  { processIds, mode, limit }: { processIds: number[]; mode: Mode; limit: number },
): Promise<Queued[]> {
  return selectRows(database, queued, {
    text: `select * from sign_offs where decision_id is null and process_id = any($1) and mode = $2
           order by requested_at, id limit $3`,
    values: [processIds, mode, limit],
  });
}

export async function findSignOff(database: Queryable, id: string): Promise<Queued | undefined> {
  if (!isUuid(id)) return undefined;
  return selectRow(database, queued, {
    text: 'select * from sign_offs where id = $1',
    values: [id],
  });
}
