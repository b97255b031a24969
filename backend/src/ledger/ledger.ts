import { v7 as newId, validate as isUuid } from 'uuid';
import type { Client, Directory, ProcessVersion } from '../clients/index.ts';
import {
  type Clock,
  type Database,
  type Queryable,
  RelayError,
  shareStatement,
} from '../support/index.ts';
import { assess } from './assess.ts';
import { type Change, applyChange } from './change.ts';
import { type Commit, commitChanges } from './commit-changes.ts';
import { Content, type NewContent } from './content.ts';
import { type NewRun, identityOf, insertRuns } from './insert-runs.ts';
import type { RunRecord } from './records.ts';
import type { Run } from './run.ts';
import { selectRuns } from './select-runs.ts';

interface LedgerParts {
  database: Database;
  directory: Directory;
  clock: Clock;
  stallMs: number;
}

export interface Delivery extends Pick<
  RunRecord,
  'processId' | 'mode' | 'keyHash' | 'inputHash' | 'execution'
> {
  client: Client;
  version: ProcessVersion;
  content: NewContent;
  /** Keyed hashes, from `hashSearchTerm`. */
  searchTerms: string[];
  setAside?: Pick<RunRecord, 'reason' | 'attention'>;
}

export type Ledger = ReturnType<typeof createLedger>;

/** Each function takes one run. Concurrent calls share statements, so a batch is many calls. */
export function createLedger({ database, directory, clock, stallMs }: LedgerParts) {
  const insert = shareStatement(
    ({ run }: NewRun) => identityOf(run.record),
    (runs) => insertRuns(database, runs),
  );
  const select = shareStatement(
    (id: string) => id,
    (ids) => selectRuns(database, ids),
  );
  const commit = shareStatement(
    ({ run }: Commit) => run.record.id,
    (commits) => commitChanges(database, commits),
  );

  /** The only way to a run. Another client's run is as unknown as one that does not exist. */
  async function load(client: Client, id: string): Promise<Run> {
    const stored = isUuid(id) ? await select(id.toLowerCase()) : undefined;
    if (!stored || !client.processes.some((process) => process.id === stored.processId)) {
      throw new RelayError(
        'unknown_run',
        `${client.policy.name} has no such run.`,
        'Use the item that Relay Intake or Relay Trigger gave, with the same credential.',
      );
    }
    const { stopped, answers, writes, signOffs, sealed, ...record } = stored;
    const version = await directory.version(record.versionId);
    const content = new Content(client.keys.content, record.id, Object.entries(sealed ?? {}));
    return { record, client, version, content, stopped, answers, writes, signOffs };
  }

  /** Commits a new run, or gives the one that already has its key. */
  async function accept(delivery: Delivery): Promise<Run> {
    const run = openRun(delivery, clock(), stallMs);
    const id = await insert({ ...delivery, run });
    return id === run.record.id ? run : load(delivery.client, id ?? '');
  }

  /**
   * Commits the change that `decide` works out. If the run has moved meanwhile, `decide` is asked
   * again with the run as it now is, so it must have no effects. It may return no change.
   */
  async function update<Made extends Change>(
    run: Run,
    decide: (run: Run, now: Date) => Made | undefined,
  ): Promise<{ run: Run; change?: Made }> {
    const now = clock();
    const change = decide(run, now);
    if (!change) return { run };
    const changed = await commit({ run: applyChange(run, change, now, stallMs), change });
    return changed ? { run: changed, change } : update(await reload(run), decide);
  }

  /** For changes that must commit with other rows. A run that has moved is left out. */
  function commitIn(transaction: Queryable, changes: { run: Run; change: Change }[]) {
    const now = clock();
    return commitChanges(
      transaction,
      changes.map(({ run, change }) => ({ run: applyChange(run, change, now, stallMs), change })),
    );
  }

  function isStalled(run: Run, now: Date): boolean {
    const { dueAt } = assess(run, now, stallMs);
    return dueAt !== null && dueAt <= now;
  }

  const reload = (run: Run) => load(run.client, run.record.id);

  return { accept, load, reload, update, commitIn, isStalled };
}

function openRun(delivery: Delivery, now: Date, stallMs: number): Run {
  const { client, version, content, setAside } = delivery;
  const { processId, mode, keyHash, inputHash, execution } = delivery;
  const id = newId();
  const run: Run = {
    client,
    version,
    content: new Content(client.keys.content, id, content),
    stopped: false,
    answers: new Map(),
    writes: new Map(),
    signOffs: new Map(),
    record: {
      id,
      processId,
      mode,
      keyHash,
      inputHash,
      execution,
      versionId: version.id,
      deliveries: 1,
      revision: 0,
      state: setAside ? 'set_aside' : 'open',
      attention: setAside?.attention ?? null,
      reason: setAside?.reason ?? null,
      continuations: 0,
      createdAt: now,
      touchedAt: now,
      dueAt: null,
      // What waits for a person has not ended, so its retention does not start.
      closedAt: setAside && !setAside.attention ? now : null,
    },
  };
  Object.assign(run.record, assess(run, now, stallMs));
  return run;
}
