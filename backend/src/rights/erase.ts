import type { Client } from '../clients/index.ts';
import { type Run, emptyRuns, holdsOf } from '../ledger/index.ts';
import { withdrawSignOffs } from '../signoff/index.ts';
import { inTransaction } from '../support/index.ts';
import { type Actor, type RightsParts, entryFor } from './parts.ts';
import { type RecordedWrite, recordedWritesOf } from './record.ts';

export interface Erasure {
  erased: string[];
  /** Kept whole, under a legal hold. */
  held: string[];
  /** What the erased runs sent, or may have sent, to systems that Relay cannot erase from. */
  elsewhere: (RecordedWrite & { run: string })[];
}

const NEVER_LEFT = new Set<RecordedWrite['state']>(['shown', 'suppressed']);

/** The ids of those runs that a legal hold covers now. */
export async function heldAmong({ database }: RightsParts, client: Client, runs: Run[]) {
  const covered = new Set((await holdsOf(database, client)).map(({ runId }) => runId));
  return runs.map(({ record }) => record.id).filter((id) => covered.has(null) || covered.has(id));
}

/** Erases runs that `findSubjectRuns` gave, all at once. It decides nothing and cannot be undone. */
export async function eraseRuns(
  parts: RightsParts,
  client: Client,
  runs: Run[],
  actor: Actor,
): Promise<Erasure> {
  const { database, audit, clock } = parts;
  const erased = await inTransaction(database, async (transaction) => {
    const now = clock();
    const asked = runs.map(({ record }) => record.id);
    const ids = new Set(await emptyRuns(transaction, client, asked, now));
    await withdrawSignOffs(transaction, [...ids], now);
    const emptied = runs.filter(({ record }) => ids.has(record.id));
    await audit.recordIn(transaction, ...emptied.map((run) => entryFor(run, actor, 'run.erased')));
    return emptied;
  });

  const elsewhere: Erasure['elsewhere'] = [];
  for (const run of erased) {
    const sent = (await recordedWritesOf(database, run)).filter(
      ({ state }) => !NEVER_LEFT.has(state),
    );
    elsewhere.push(...sent.map((write) => ({ run: run.record.id, ...write })));
  }
  const kept = [...new Set(runs).difference(new Set(erased))];
  return {
    erased: erased.map(({ record }) => record.id),
    held: await heldAmong(parts, client, kept),
    elsewhere,
  };
}
