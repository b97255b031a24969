import { validate as isUuid } from 'uuid';
import { z } from 'zod';
import type { Mode } from '../ledger/index.ts';
import { type Queryable, selectOne, selectRow, selectRows } from '../support/index.ts';

const queued = z.object({
  id: z.string(),
  runId: z.string(),
  processId: z.number(),
  step: z.string(),
  requestedAt: z.date(),
  dueAt: z.date(),
});
export type Queued = z.infer<typeof queued>;

export interface QueueFilter {
  processIds: number[];
  mode: Mode;
  dueBefore?: Date;
  /** Leaves out what this person has signed, and that now waits for someone else or is contested. */
  reviewerId?: string;
}

const OPEN_AND_MATCHING = `
  decision_id is null and withdrawn_at is null and process_id = process and mode = $2
  and ($3::timestamptz is null or due_at < $3)
  and (people = 1 or $4::uuid is null or $4 is distinct from (
    select person_id from decisions where sign_off_id = sign_offs.id order by position desc limit 1))
  and (generation = 1 or not exists (
    select from sign_offs earlier join decisions on sign_off_id = earlier.id
    where earlier.run_id = sign_offs.run_id and earlier.step = sign_offs.step
      and earlier.generation < sign_offs.generation and person_id = $4))`;

function valuesOf({ processIds, mode, dueBefore, reviewerId }: QueueFilter) {
  return [processIds, mode, dueBefore, reviewerId];
}

/** Oldest first. Each process is read from its own end of an index, so length costs nothing. */
export function listOpenSignOffs(
  database: Queryable,
  filter: QueueFilter,
  { limit, after }: { limit: number; after?: Pick<Queued, 'id' | 'requestedAt'> },
): Promise<Queued[]> {
  return selectRows(database, queued, {
    text: `select found.* from unnest($1::integer[]) process, lateral (
             select * from sign_offs where ${OPEN_AND_MATCHING}
               and ($5::timestamptz is null or (requested_at, id) > ($5, $6))
             order by requested_at, id limit $7) found
           order by requested_at, id limit $7`,
    values: [...valuesOf(filter), after?.requestedAt, after?.id, limit],
  });
}

/** It stops at `upTo`, since nobody needs the exact length of a very long queue. */
export async function countOpenSignOffs(database: Queryable, filter: QueueFilter, upTo: number) {
  const { count } = await selectOne(database, z.object({ count: z.number() }), {
    text: `select count(*)::integer from (
             select from unnest($1::integer[]) process, sign_offs where ${OPEN_AND_MATCHING} limit $5) found`,
    values: [...valuesOf(filter), upTo],
  });
  return count;
}

export async function findSignOff(database: Queryable, id = ''): Promise<Queued | undefined> {
  if (!isUuid(id)) return undefined;
  return selectRow(database, queued, {
    text: 'select * from sign_offs where id = $1',
    values: [id],
  });
}
