import { z } from 'zod';
import { type Queryable, selectRows } from '../support/index.ts';

const kindSchema = z.enum(['requested', 'due_soon', 'overdue', 'attention', 'landed']);
export type Kind = z.infer<typeof kindSchema>;

const dueDigest = z.object({ clientId: z.number(), clientRevision: z.number(), kind: kindSchema });
export type DueDigest = z.infer<typeof dueDigest>;

const tally = z.object({
  versionId: z.number(),
  step: z.string().nullable(),
  /** Who signed last, where a second person is needed. They cannot sign again. */
  signedBy: z.string().nullable(),
  count: z.number(),
  /** One of the sign-offs counted, or else one of the runs. */
  sampleId: z.string(),
});
export type Tally = z.infer<typeof tally>;

/** One probe of an index for each client and kind, however many notices are waiting. */
export function findDueDigests(database: Queryable, now: Date): Promise<DueDigest[]> {
  return selectRows(database, dueDigest, {
    text: `select clients.id as client_id, revision as client_revision, kinds.kind
           from clients
           cross join unnest($2::text[]) kinds (kind)
           left join digests on digests.client_id = clients.id and digests.kind = kinds.kind
           where coalesce(next_at <= $1, true)
             and (select tell_at from notices where client_id = clients.id and kind = kinds.kind
                  order by tell_at limit 1) <= $1`,
    values: [now, kindSchema.options],
  });
}

/** Waits for any other backend that is on this digest. False if that one has just sent it. */
export async function takeTurn(transaction: Queryable, { clientId, kind }: DueDigest, now: Date) {
  const { rowCount } = await transaction.query(
    `insert into digests (client_id, kind) values ($1, $2)
     on conflict (client_id, kind) do update set kind = $2 where digests.next_at <= $3`,
    [clientId, kind, now],
  );
  return rowCount === 1;
}

export async function pauseUntil(
  transaction: Queryable,
  { clientId, kind }: DueDigest,
  nextAt: Date,
): Promise<void> {
  await transaction.query('update digests set next_at = $3 where client_id = $1 and kind = $2', [
    clientId,
    kind,
    nextAt,
  ]);
}

const STILL_OPEN = `runs.state = 'open' and sign_offs.decision_id is null`;
const STILL_DUE = `${STILL_OPEN} and sign_offs.due_at = taken.due_at`;
const STILL_TRUE: Record<Kind, string> = {
  requested: STILL_OPEN,
  due_soon: `${STILL_DUE} and sign_offs.due_at > $3`,
  overdue: STILL_DUE,
  attention: 'runs.attention is not null',
  landed: 'true',
};

/** Removes the notices whose time has come, and counts those that are still true. */
export function takeNotices(transaction: Queryable, { clientId, kind }: DueDigest, now: Date) {
  return selectRows(transaction, tally, {
    text: `with taken as (
             delete from notices where client_id = $1 and kind = $2 and tell_at <= $3 returning *
           )
           select runs.version_id, taken.step,
             (select person_id from decisions where sign_off_id = taken.sign_off_id
              order by position desc limit 1) as signed_by,
             count(distinct runs.id)::integer as count,
             min(coalesce(taken.sign_off_id, runs.id)::text) as sample_id
           from taken
           join runs on runs.id = taken.run_id
           left join sign_offs on sign_offs.id = taken.sign_off_id
           where ${STILL_TRUE[kind]}
           group by 1, 2, 3`,
    values: [clientId, kind, now],
  });
}
