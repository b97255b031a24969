import type { Run, SignOff } from '../ledger/index.ts';
import { type Queryable, asRecordset } from '../support/index.ts';

// The API's database role can do neither of these.

export async function insertContest(
  transaction: Queryable,
  { record }: Run,
  signOff: SignOff,
  contestedBy: string,
): Promise<void> {
  const { id: runId, processId, mode } = record;
  await transaction.query(
    'insert into sign_offs select * from json_populate_recordset(null::sign_offs, $1)',
    [asRecordset([{ ...signOff, runId, processId, mode, contestedBy }])],
  );
}

/** For erased runs: takes what is undecided out of the queue, and the values out of what is decided. */
export async function withdrawSignOffs(transaction: Queryable, runIds: string[], now: Date) {
  await transaction.query(
    `with withdrawn as (
       update sign_offs set withdrawn_at = $2 where run_id = any($1) and decision_id is null
     )
     update decisions set closed_values = null
     where sign_off_id in (select id from sign_offs where run_id = any($1))`,
    [runIds, now],
  );
}
