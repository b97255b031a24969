import { z } from 'zod';
import type { Directory } from '../clients/index.ts';
import { type Change, HELD_LOCKS, type Ledger, type Run, isSafeToSend } from '../ledger/index.ts';
import { type Clock, type Queryable, SECOND, after, selectRows } from '../support/index.ts';

/** A backend that only lost its connection has taken a new lock well within this time. */
const GONE_AFTER = 5 * SECOND;

const NOTE_WHO_IS_MISSING = `
  with noted as (
    update backends set missing_since = case when missing_since is null then $1::timestamptz end
    where (missing_since is null) <> (id in (select backend from (${HELD_LOCKS}) held))
    returning id
  )
  select id from backends where missing_since <= $2 and id not in (select id from noted)`;

const LEFT_BEHIND = `
  select runs.id as run_id, attempt.step, clients.id, clients.revision
  from runs join processes on processes.id = process_id join clients on clients.id = client_id,
  lateral (
    select step from step_results where run_id = runs.id and state = 'running' and backend = $1
    union
    select step from external_writes
    where run_id = runs.id and state = 'sending' and unreported -> -1 ->> 'holder' like $1 || '/%'
  ) attempt
  where runs.due_at is not null`;

const leftAttempt = z.object({
  runId: z.string(),
  step: z.string(),
  id: z.number(),
  revision: z.number(),
});

interface ReleaseParts {
  database: Queryable;
  directory: Directory;
  ledger: Ledger;
  clock: Clock;
}

/** Ends a dead backend's leases early, where repeating the attempt is safe, and continues its runs. */
export async function releaseAttempts({ database, directory, ledger, clock }: ReleaseParts) {
  const gone = await selectRows(database, z.object({ id: z.number() }), {
    text: NOTE_WHO_IS_MISSING,
    values: [clock(), after(clock(), -GONE_AFTER)],
  });
  for (const { id: backend } of gone) {
    const left = await selectRows(database, leftAttempt, { text: LEFT_BEHIND, values: [backend] });
    await Promise.all(
      left.map(async ({ runId, step, ...client }) => {
        const found = await ledger.load(await directory.client(client), runId);
        await ledger.update(found, (run, now) => release(run, step, backend, now));
      }),
    );
    await database.query('delete from backends where id = $1 and missing_since is not null', [
      backend,
    ]);
  }
}

function release(run: Run, step: string, backend: number, now: Date): Change | undefined {
  const answer = run.answers.get(step);
  const write = run.writes.get(step);
  const dueAt = (answer ?? write)?.dueAt;
  if (!dueAt || dueAt <= now) return undefined;
  if (answer?.state === 'running' && answer.backend === backend) {
    return { answer: { ...answer, dueAt: now }, event: 'run.stalled' };
  }
  const isTheirs = write?.unreported.at(-1)?.holder.startsWith(`${backend}/`);
  return write?.state === 'sending' && isTheirs && isSafeToSend(run, write, now)
    ? { write: { ...write, dueAt: now }, event: 'run.stalled' }
    : undefined;
}
