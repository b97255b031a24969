import { v7 as newId } from 'uuid';
import { z } from 'zod';
import { type Queryable, asRecordset, columnName, selectRows } from '../support/index.ts';
import type { Change } from './change.ts';
import { INSERT_CONTENTS } from './content.ts';
import { aiCall, externalWrite, stepResult } from './records.ts';
import type { Run } from './run.ts';

export interface Commit {
  /** With the change applied. */
  run: Run;
  change: Change;
}

function upsert(table: string, parameter: number, key: string[], record: z.ZodObject): string {
  const columns = Object.keys(record.shape).map(columnName);
  const updates = columns
    .filter((name) => !key.includes(name))
    .map((name) => `${name} = excluded.${name}`);
  return `insert into ${table} select * from ${rowsOf(table, parameter)}
          on conflict (run_id, ${key.join()}) do update set ${updates.join()}`;
}

function rowsOf(table: string, parameter: number): string {
  return `json_populate_recordset(null::${table}, $${parameter})
          where run_id in (select id from changed)`;
}

const SIGN_OFF_COLUMNS =
  'id, run_id, process_id, mode, step, answer_step, execution, people, requested_at, due_at';

// The revision is the whole of the concurrency control: a change lands only on the run that it
// was worked out from. A loser reads the run again and thinks again. The ids are given twice
// because, with the join alone, a plan made on a small ledger reads every run in each statement.
const COMMIT = `
  with changed as (
    update runs
    set revision = next.revision, state = next.state, attention = next.attention, reason = next.reason,
        continuations = next.continuations, touched_at = next.touched_at, due_at = next.due_at,
        closed_at = next.closed_at
    from json_populate_recordset(null::runs, $2) next
    where runs.id = any($8) and runs.id = next.id and runs.revision = next.revision - 1
    returning runs.id
  ),
  content as (${INSERT_CONTENTS}),
  answer as (${upsert('step_results', 3, ['step'], stepResult)}),
  call as (${upsert('ai_calls', 4, ['step', 'attempt'], aiCall)}),
  write as (${upsert('external_writes', 5, ['step', 'generation'], externalWrite)}),
  request as (
    insert into sign_offs (${SIGN_OFF_COLUMNS})
    select ${SIGN_OFF_COLUMNS} from ${rowsOf('sign_offs', 6)} and decision_id is null
  ),
  event as (insert into events select * from ${rowsOf('events', 7)} on conflict do nothing)
  select id from changed`;

/** Commits many runs' changes in one statement, and gives the runs whose change landed. */
export async function commitChanges(
  database: Queryable,
  unsorted: Commit[],
): Promise<Map<string, Run>> {
  // In one order everywhere, so that two backends do not lock each other out.
  const commits = unsorted.toSorted((a, b) => (a.run.record.id < b.run.record.id ? -1 : 1));
  const rows = (pick: (change: Change, run: Run) => object | undefined) =>
    asRecordset(
      commits.flatMap(({ run, change }) => {
        const row = pick(change, run);
        return row ? { ...row, runId: run.record.id } : [];
      }),
    );

  const changed = await selectRows(database, z.object({ id: z.string() }), {
    name: 'commit changes',
    text: COMMIT,
    values: [
      asRecordset(commits.flatMap(({ run, change }) => run.content.seal(change.content ?? []))),
      asRecordset(commits.map(({ run }) => changingColumns(run))),
      rows(({ answer }) => answer),
      rows(({ call }) => call),
      rows(({ write }) => write),
      rows(({ signOff }, run) => signOff && { ...signOff, ...queueOf(run) }),
      rows(({ event }, run) => event && eventRow(event, run)),
      commits.map(({ run }) => run.record.id),
    ],
  });
  const landed = new Set(changed.map(({ id }) => id));
  return new Map(
    commits.filter(({ run }) => landed.has(run.record.id)).map(({ run }) => [run.record.id, run]),
  );
}

function changingColumns({ record }: Run) {
  const { id, revision, state, attention, reason, continuations, touchedAt, dueAt, closedAt } =
    record;
  return { id, revision, state, attention, reason, continuations, touchedAt, dueAt, closedAt };
}

function queueOf({ record: { processId, mode } }: Run) {
  return { processId, mode };
}

function eventRow(type: NonNullable<Change['event']>, run: Run) {
  const { touchedAt, continuations } = run.record;
  // A run that stalls again may have shared its first execution with one that keeps failing.
  const alone = type === 'run.decided' || continuations > 1;
  const times = { createdAt: touchedAt, dueAt: touchedAt };
  return { id: newId(), type, alone, attempts: 0, ...queueOf(run), ...times };
}
