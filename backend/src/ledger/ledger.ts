import { v7 as newId, validate as isUuid } from 'uuid';
import type { Client, Directory, ProcessVersion } from '../clients/index.ts';
import {
  type Clock,
  type Database,
  type Queryable,
  RelayError,
  isBrokenReference,
  shareStatement,
} from '../support/index.ts';
import { assess } from './assess.ts';
import { type Change, applyChange } from './change.ts';
import { type Commit, commitChanges } from './commit-changes.ts';
import { Content, type NewContent } from './content.ts';
import { allowedOn, erasures } from './erasures.ts';
import { withoutSupersededWrites } from './generations.ts';
import { type NewRun, identityOf, insertRuns } from './insert-runs.ts';
import { isOutage, keepTrying } from './keep-trying.ts';
import { type Presence, liveHolders } from './presence.ts';
import type { RunRecord } from './records.ts';
import { isAnswerRecorded, isResult } from './results.ts';
import type { Run } from './run.ts';
import { selectRuns } from './select-runs.ts';

interface LedgerParts {
  database: Database;
  directory: Directory;
  clock: Clock;
  stallMs: number;
  presence: Presence;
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
export function createLedger({ database, directory, clock, stallMs, presence }: LedgerParts) {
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
  async function load(asking: Client, id: string): Promise<Run> {
    const stored = isUuid(id) ? await select(id.toLowerCase()) : undefined;
    if (!stored || !asking.processes.some((process) => process.id === stored.processId)) {
      throw new RelayError(
        'unknown_run',
        `${asking.policy.name} has no such run.`,
        'Use the item that Relay Intake or Relay Trigger gave, with the same credential.',
      );
    }
    const { stopped, answers, writes, signOffs, sealed, clientRevision, ...record } = stored;
    // The policy and the keys may have changed since the request began.
    const client = await directory.client({ id: asking.id, revision: clientRevision });
    const version = await directory.version(record.versionId);
    const content = new Content(client.keys, record.id, Object.entries(sealed ?? {}));
    const steps = { answers, writes, signOffs };
    return withoutSupersededWrites({ record, client, version, content, stopped, ...steps });
  }

  /** Commits a new run, or gives the one that already has its key. */
  async function accept(delivery: Delivery): Promise<Run> {
    const run = openRun(delivery, clock(), stallMs);
    try {
      const id = await insert({ ...delivery, run });
      if (id === run.record.id) return run;
      const earlier = await load(delivery.client, id ?? '');
      // Finding its key took reading its files again.
      if (earlier.record.erasedAt) erasures.emit('erased');
      return earlier;
    } catch (error) {
      // A rotation may have destroyed the content key since the request began.
      const client = isBrokenReference(error) && (await directory.latest(delivery.client));
      if (!client || client.keys.contentId === delivery.client.keys.contentId) throw error;
      return accept({ ...delivery, client });
    }
  }

  /**
   * Commits the change that `decide` works out. If the run has moved meanwhile, `decide` is asked
   * again with the run as it now is, so it must have no effects. It may return no change.
   * The result of a call or a write waits out a restart of the database.
   */
  async function update<Made extends Change>(
    run: Run,
    decide: (run: Run, now: Date) => Made | undefined,
  ): Promise<{ run: Run; change?: Made }> {
    const now = clock();
    const change = decide(run, now);
    if (!change) return { run };
    const signed = withBackend(allowedOn(run, change));
    const next = { run: applyChange(run, signed, now, stallMs), change: signed };
    const changed = await commit(next).catch((error: unknown) => {
      if (isResult(change) && isOutage(error)) return undefined;
      throw error;
    });
    if (changed) return { run: changed, change };
    const latest = await (isResult(change) ? reloadPatiently(run) : reload(run));
    return isAnswerRecorded(latest, change) ? { run: latest, change } : update(latest, decide);
  }

  /** A model call records who is making it, so that it need not outlast that backend. */
  function withBackend(change: Change): Change {
    if (change.answer?.state !== 'running') return change;
    return { ...change, answer: { backend: presence.backend, ...change.answer } };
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

  async function reload({ client, record, borrowed }: Run): Promise<Run> {
    return { ...(await load(client, record.id)), borrowed };
  }

  const reloadPatiently = (run: Run) => keepTrying(() => reload(run));

  return {
    presence,
    liveHolders: () => liveHolders(database),
    accept,
    load,
    reload,
    reloadPatiently,
    update,
    commitIn,
    isStalled,
  };
}

function openRun(delivery: Delivery, now: Date, stallMs: number): Run {
  const { client, version, content, setAside } = delivery;
  const { processId, mode, keyHash, inputHash, execution } = delivery;
  const id = newId();
  const run: Run = {
    client,
    version,
    content: new Content(client.keys, id, content),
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
