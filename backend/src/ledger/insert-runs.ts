import { z } from 'zod';
import { type Queryable, asRecordset, selectRows } from '../support/index.ts';
import { INSERT_CONTENTS, type NewContent } from './content.ts';
import { type RunRecord, modeSchema } from './records.ts';
import type { Run } from './run.ts';

export interface NewRun {
  run: Run;
  content: NewContent;
  searchTerms: string[];
}

export function identityOf(run: Pick<RunRecord, 'processId' | 'mode' | 'keyHash'>): string {
  return `${run.processId}/${run.mode}/${run.keyHash}`;
}

const INSERT = `
  with changed as (
    insert into runs select * from json_populate_recordset(null::runs, $2)
    order by process_id, mode, key_hash
    on conflict on constraint one_run_per_key
    do update set deliveries = runs.deliveries + (runs.input_hash = excluded.input_hash)::integer
    returning id, process_id, mode, key_hash
  ),
  content as (${INSERT_CONTENTS}),
  terms as (
    insert into search_terms select * from json_populate_recordset(null::search_terms, $3)
    where run_id in (select id from changed)
  )
  select * from changed`;

const deliveredRow = z.object({
  id: z.string(),
  processId: z.number(),
  mode: modeSchema,
  keyHash: z.string(),
});

/**
 * Gives the id of the run that holds each key. Where that is an earlier run, the new id is not
 * among those returned, so none of the new content is stored.
 */
export async function insertRuns(
  database: Queryable,
  runs: NewRun[],
): Promise<Map<string, string>> {
  const rows = await selectRows(database, deliveredRow, {
    name: 'insert runs',
    text: INSERT,
    values: [
      asRecordset(runs.flatMap(({ run, content }) => run.content.seal(content))),
      asRecordset(runs.map(({ run }) => run.record)),
      asRecordset(
        runs.flatMap(({ run, searchTerms }) =>
          searchTerms.map((termHash) => ({ runId: run.record.id, termHash })),
        ),
      ),
    ],
  });
  return new Map(rows.map((row) => [identityOf(row), row.id]));
}
