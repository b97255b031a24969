import {
  type ExternalWrite,
  type Run,
  asNotWritten,
  mayHaveLanded,
  progressOf,
  withoutDeadAttempts,
} from '../ledger/index.ts';
import { STILL_IN_FLIGHT, asWritten } from '../steps/index.ts';
import { RelayError, errorFrom, inTransaction } from '../support/index.ts';
import { asTargetId } from '../writes/index.ts';
import type { OperationParts, Operator } from './parts.ts';

/** What a person saw in the target. `attempt` is the one that they were asked about. */
export interface Finding {
  step: string;
  attempt: number;
  isThere: boolean;
  targetId?: string | undefined;
}

/** The writes of a run that wait for a person to say whether they happened. */
export function unknownWritesOf(run: Run, now: Date): ExternalWrite[] {
  const progress = progressOf({ ...run, stopped: false }, now);
  return [...run.writes.values()].filter((write) => {
    const status = progress.get(write.step);
    if (status?.state === 'failed') return status.cause === 'write_unknown';
    // Held under a policy that has since been put back, and nothing has asked for it again.
    const wasHeld = status?.state === 'ready' && run.record.attention === 'write_unknown';
    return wasHeld && mayHaveLanded(write);
  });
}

/** The write with its dead attempts written off, or undefined if one may still be sent. */
export async function onceEnded(
  { ledger, clock }: Pick<OperationParts, 'ledger' | 'clock'>,
  write: ExternalWrite,
): Promise<ExternalWrite | undefined> {
  const ended = withoutDeadAttempts(write, await ledger.liveHolders(), clock());
  return ended.unreported.length === 0 ? ended : undefined;
}

/** Records a person's word on an unknown write, and has Relay Trigger continue the run. */
export async function settleWrite(
  parts: OperationParts,
  run: Run,
  finding: Finding,
  personId: Operator,
): Promise<void> {
  const { database, ledger, audit } = parts;
  const write = await settled(parts, run, finding);
  const hasLanded = await inTransaction(database, async (transaction) => {
    const change = { write, event: 'run.replayed' } as const;
    if ((await ledger.commitIn(transaction, [{ run, change }])).size === 0) return false;
    await audit.recordIn(transaction, {
      clientId: run.client.id,
      personId,
      action: finding.isThere ? 'write.found' : 'write.reissued',
      runId: run.record.id,
      details: { step: write.step, attempt: write.attempt },
    });
    return true;
  });
  if (!hasLanded) await settleWrite(parts, await ledger.reload(run), finding, personId);
}

async function settled(parts: OperationParts, run: Run, finding: Finding) {
  const now = parts.clock();
  const write = unknownWritesOf(run, now).find(
    ({ step, attempt }) => step === finding.step && attempt === finding.attempt,
  );
  if (!write) {
    const message = 'This write has been settled or tried again since you were asked about it.';
    throw new RelayError('nothing_to_settle', message, 'Open the run to see where it stands.');
  }
  if (!finding.isThere) {
    const ended = await onceEnded(parts, write);
    if (!ended) throw errorFrom(STILL_IN_FLIGHT);
    return asNotWritten(ended);
  }
  const targetId = asTargetId(finding.targetId);
  if (finding.targetId && targetId === null) {
    const suggestion = 'Give up to 255 letters, digits or signs with no spaces, or leave it out.';
    throw new RelayError('bad_record_id', 'That does not look like a record’s id.', suggestion);
  }
  return asWritten(write, targetId, now);
}
