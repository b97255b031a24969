import { z } from 'zod';
import { type Queryable, fromColumns, selectRows } from '../support/index.ts';
import { externalWrite, runRecord, signOff, stepResult } from './records.ts';

function byStep<Row extends { step: string }>(row: z.ZodType<Row>) {
  return z
    .array(z.preprocess(fromColumns, row))
    .nullable()
    .transform((rows) => new Map(rows?.map((each) => [each.step, each])));
}

const storedRun = runRecord.extend({
  clientRevision: z.number(),
  stopped: z.boolean(),
  answers: byStep(stepResult),
  writes: byStep(externalWrite),
  signOffs: byStep(signOff),
  sealed: z.record(z.string(), z.string()).nullable(),
});
export type StoredRun = z.infer<typeof storedRun>;

// One statement, so that every part is of the same revision.
const SELECT = `
  select runs.*,
    (select clients.revision from clients join processes on client_id = clients.id
     where processes.id = process_id) as client_revision,
    (select stopped_at is not null and mode = 'live' from processes where id = process_id) as stopped,
    (select json_agg(answer) from step_results answer where run_id = runs.id) as answers,
    (select json_agg(write order by generation) from external_writes write where run_id = runs.id)
      as writes,
    (select json_agg(request order by generation) from (
       select sign_offs.*, (select verdict from decisions where id = decision_id)
       from sign_offs where run_id = runs.id) request) as sign_offs,
    (select json_object_agg(slot, encode(sealed, 'base64')) from contents
     where run_id = runs.id and slot not in ('original', 'monitoring')) as sealed
  from runs where id = any($1)`;

export async function selectRuns(
  database: Queryable,
  ids: string[],
): Promise<Map<string, StoredRun>> {
  const statement = { name: 'select runs', text: SELECT, values: [ids] };
  const rows = await selectRows(database, storedRun, statement);
  return new Map(rows.map((row) => [row.id, row]));
}
