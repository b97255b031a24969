import type { Directory } from '../clients/index.ts';
import { type Change, type Ledger, findDueRuns } from '../ledger/index.ts';
import type { Clock, Log, Queryable } from '../support/index.ts';

const RUNS_AT_ONCE = 200;

interface SweepParts {
  database: Queryable;
  directory: Directory;
  ledger: Ledger;
  clock: Clock;
  log: Log;
}

/**
 * Announces each run that could go on and that nobody is working on. Two backends may find the
 * same run; its revision lets only one of them announce it. True if there may be more to do.
 */
export async function sweep({ database, directory, ledger, clock, log }: SweepParts) {
  const due = await findDueRuns(database, clock(), RUNS_AT_ONCE);
  const swept = await Promise.allSettled(
    due.map(async ({ runId, client }) => {
      const found = await ledger.load(await directory.client(client), runId);
      await ledger.update(found, (run, now): Change => {
        return ledger.isStalled(run, now) ? { event: 'run.stalled' } : {};
      });
    }),
  );
  const failure = swept.find((each) => each.status === 'rejected');
  if (failure) log.error({ fault: failure.reason }, 'a run could not be swept');
  return due.length === RUNS_AT_ONCE && !failure;
}
