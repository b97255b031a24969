import { z } from 'zod';
import { isSafeToSend, searchFor } from '../ledger/index.ts';
import { type Engine, lookForWrite } from '../steps/index.ts';
import { type Log, MINUTE, type Queryable, SECOND, after, selectRows } from '../support/index.ts';

const WRITES_AT_ONCE = 64;
/** A request that is waiting on the write gets this long to search for it first. */
const CALLER_GRACE = SECOND;

// Putting the time back keeps other backends off these rows, and spaces out those that fail.
const TAKE_DUE = `
  update external_writes write set look_at = $2
  from runs join processes on processes.id = process_id join clients on clients.id = client_id
  where runs.id = write.run_id and write.key in (
    select key from external_writes where look_at <= $1
    order by look_at limit $3 for update skip locked)
  returning write.run_id, write.step, write.key, clients.id, clients.revision`;

const dueWrite = z.object({
  runId: z.string(),
  step: z.string(),
  key: z.string(),
  id: z.number(),
  revision: z.number(),
});

/** Searches targets for writes in doubt, and continues their runs. True if there may be more. */
export async function reconcile(
  engine: Engine,
  { database, log }: { database: Queryable; log: Log },
) {
  const { ledger, directory, clock } = engine;
  const due = await selectRows(database, dueWrite, {
    name: 'take writes to look for',
    text: TAKE_DUE,
    values: [after(clock(), -CALLER_GRACE), after(clock(), MINUTE), WRITES_AT_ONCE],
  });
  const looked = await Promise.allSettled(
    due.map(async ({ runId, step, key, ...client }) => {
      const run = await ledger.load(await directory.client(client), runId);
      const write = run.writes.get(step);
      const isLeased = write?.state === 'sending' && write.dueAt !== null && clock() < write.dueAt;
      if (write?.key !== key || isLeased || isSafeToSend(run, write, clock())) return;
      const search = write.state !== 'written' && searchFor(run, write);
      if (search) await lookForWrite(engine, run, write, search, 'run.stalled');
    }),
  );
  const failure = looked.find((each) => each.status === 'rejected');
  if (failure) log.error({ fault: failure.reason }, 'a write could not be looked for');
  return due.length === WRITES_AT_ONCE;
}
