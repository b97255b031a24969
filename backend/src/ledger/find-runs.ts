import { validate as isUuid } from 'uuid';
import { z } from 'zod';
import { type Queryable, selectRow, selectRows } from '../support/index.ts';
import { type Mode, attentionSchema, runStateSchema } from './records.ts';

export const foundRun = z.object({ id: z.string(), processId: z.number() });
export type FoundRun = z.infer<typeof foundRun>;

/** A run's state, `attention` for any cause, or one cause. */
export const standingSchema = z.enum([
  ...runStateSchema.options,
  'attention',
  ...attentionSchema.options,
]);
export type Standing = z.infer<typeof standingSchema>;

export interface RunFilter {
  processIds: number[];
  mode: Mode;
  standing?: Standing;
  since?: Date;
  until?: Date;
}

/** Newest first, since ids rise with time. Each process is read from its own end of an index. */
export function findRuns(
  database: Queryable,
  { processIds, mode, standing, since, until }: RunFilter,
  { limit, before }: { limit: number; before?: string },
): Promise<FoundRun[]> {
  const state = runStateSchema.safeParse(standing).data;
  const cause = attentionSchema.safeParse(standing).data;
  return selectRows(database, foundRun, {
    text: `select found.* from unnest($1::integer[]) process, lateral (
             select id, process_id from runs
             where process_id = process and mode = $2
               and ($3::text is null or state = $3)
               and (not $4 or attention is not null) and ($5::text is null or attention = $5)
               and ($6::timestamptz is null or created_at >= $6)
               and ($7::timestamptz is null or created_at <= $7)
               and ($8::uuid is null or id < $8)
             order by id desc limit $9) found
           order by id desc limit $9`,
    values: [
      processIds,
      mode,
      state,
      standing !== undefined && !state,
      cause,
      since,
      until,
      before,
      limit,
    ],
  });
}

export async function processOfRun(database: Queryable, id: string): Promise<number | undefined> {
  if (!isUuid(id)) return undefined;
  const statement = { text: 'select id, process_id from runs where id = $1', values: [id] };
  return (await selectRow(database, foundRun, statement))?.processId;
}
