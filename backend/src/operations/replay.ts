import type { Client } from '../clients/index.ts';
import type { Run } from '../ledger/index.ts';
import { type Queryable, RelayError, inTransaction } from '../support/index.ts';
import type { OperationParts, Operator } from './parts.ts';
import { type Fate, type ReplayPlan, type ReplayRefusal, planReplay } from './plan-replay.ts';

export const MOST_REPLAYED = 10_000;
const RUNS_AT_ONCE = 200;

export interface ReplayOrder {
  runs: { client: Client; id: string }[];
  /** Move each run to its process's current version, if all that it has recorded still fits. */
  toLatest: boolean;
}

export interface ReplaySummary {
  runs: number;
  refused: Partial<Record<ReplayRefusal, number>>;
  steps: { process: string; step: string; runs: Partial<Record<Fate, number>> }[];
}

const REFUSALS: Record<ReplayRefusal, string> = {
  set_aside: 'set aside, so there is nothing to continue',
  content_removed: 'erased or past retention, so the content is gone',
  incompatible_version:
    'on a version that differs from the current one in what is already recorded',
};

/** A sentence for each kind of run that was left out. */
export function refusalsIn({ refused }: ReplaySummary): string[] {
  const counts: Partial<Record<string, number>> = refused;
  return Object.entries(REFUSALS).flatMap(([refusal, why]) => {
    const count = counts[refusal];
    return count ? `${count} refused: ${why}.` : [];
  });
}

export function previewReplay(parts: OperationParts, order: ReplayOrder): Promise<ReplaySummary> {
  return summarise(order, (runs) => plan(parts, { ...order, runs }));
}

/** Reopens what failed, and has Relay Trigger continue each run. */
export function replay(parts: OperationParts, order: ReplayOrder, operator: Operator) {
  async function replayAll(runs: ReplayOrder['runs']): Promise<ReplayPlan[]> {
    const plans = await plan(parts, { ...order, runs });
    const moved = await inTransaction(parts.database, (transaction) =>
      commit(parts, transaction, plans, operator),
    );
    if (moved.size === 0) return plans;
    const again = await replayAll(runs.filter(({ id }) => moved.has(id)));
    return [...plans.filter(({ run }) => !moved.has(run.record.id)), ...again];
  }
  return summarise(order, replayAll);
}

function plan({ ledger, directory, clock }: OperationParts, { runs, toLatest }: ReplayOrder) {
  return Promise.all(
    runs.map(async ({ client, id }) => {
      const run = await ledger.load(client, id);
      const { processId, mode } = run.record;
      const latestId = client.processes.find((each) => each.id === processId)?.versionIds[mode];
      return planReplay(
        run,
        clock(),
        toLatest && latestId ? await directory.version(latestId) : undefined,
      );
    }),
  );
}

/** Gives the ids of the runs that moved after they were planned, and were left alone. */
async function commit(
  { ledger, audit }: OperationParts,
  transaction: Queryable,
  plans: ReplayPlan[],
  personId: Operator,
): Promise<Set<string>> {
  const accepted = plans.filter(({ refusal }) => !refusal);
  // A run's first change locks it, so only that one can be too late.
  const landed = new Map<string, Run>();
  let round = accepted;
  for (let turn = 0; round.length > 0; turn++) {
    const changes = round.flatMap(({ run, changes: { [turn]: change } }) =>
      change ? { run: landed.get(run.record.id) ?? run, change } : [],
    );
    const changed = await ledger.commitIn(transaction, changes);
    for (const [id, run] of changed) landed.set(id, run);
    round = round.filter(
      ({ run, changes }) => changed.has(run.record.id) && turn + 1 < changes.length,
    );
  }

  const runs = [...landed.values()];
  const onNewVersion = runs.filter(({ record, version }) => record.versionId !== version.id);
  await transaction.query(
    `update runs set version_id = moved.version_id
     from unnest($1::uuid[], $2::integer[]) moved (id, version_id) where runs.id = moved.id`,
    [onNewVersion.map(({ record }) => record.id), onNewVersion.map(({ version }) => version.id)],
  );
  await audit.recordIn(
    transaction,
    ...runs.map(({ client, record, version }) => ({
      clientId: client.id,
      personId,
      action: 'run.replayed',
      runId: record.id,
      details: { version: version.number },
    })),
  );
  return new Set(accepted.map(({ run }) => run.record.id).filter((id) => !landed.has(id)));
}

async function summarise(
  { runs }: ReplayOrder,
  work: (runs: ReplayOrder['runs']) => Promise<ReplayPlan[]>,
): Promise<ReplaySummary> {
  if (runs.length > MOST_REPLAYED) {
    const message = `More than ${MOST_REPLAYED.toLocaleString('en-GB')} runs match.`;
    throw new RelayError('too_many_runs', message, 'Narrow the filter, and replay in parts.');
  }
  const summary: ReplaySummary = { runs: 0, refused: {}, steps: [] };
  const rows = new Map<string, ReplaySummary['steps'][number]>();
  for (let start = 0; start < runs.length; start += RUNS_AT_ONCE) {
    for (const { run, refusal, steps } of await work(runs.slice(start, start + RUNS_AT_ONCE))) {
      if (refusal) summary.refused[refusal] = (summary.refused[refusal] ?? 0) + 1;
      else summary.runs++;
      for (const { step, fate } of steps) {
        const key = `${run.record.processId}/${step.name}`;
        const row = rows.get(key) ?? { process: run.version.title, step: step.title, runs: {} };
        row.runs[fate] = (row.runs[fate] ?? 0) + 1;
        rows.set(key, row);
      }
    }
  }
  return { ...summary, steps: [...rows.values()] };
}
