import type { HttpTarget } from '../clients/index.ts';
import { type ExternalWrite, type Run, isSafeToSend, statusOf } from '../ledger/index.ts';
import { HOUR, after } from '../support/index.ts';
import type { Sent } from '../writes/index.ts';
import { LEASE_MARGIN, WORKING, type Working, drive, retryTime } from './drive.ts';
import type { Engine } from './engine.ts';
import { type StepCall, openStep } from './step-call.ts';
import { asWritten, targetOf, writeIntent } from './write-intent.ts';
import { type WriteOutcome, writeOutcome } from './write-outcome.ts';

/** Writes to an HTTP target: commits the intent, sends, and commits the result. */
export async function sendWrite(engine: Engine, call: StepCall): Promise<WriteOutcome | Working> {
  const { ledger, clock, stopping } = engine;
  const { run: opened, step } = await openStep(engine, call, 'write');
  const target = targetOf(opened, step, 'http');
  const caller = { finishedIt: false };

  const begin = (run: Run, now: Date) =>
    stopping.aborted ? undefined : writeIntent(run, step, call, leaseFor(target, now), now);

  async function show(start: Run): Promise<Run> {
    const { run, change } = await ledger.update(start, begin);
    caller.finishedIt = change !== undefined;
    return run;
  }

  async function send(start: Run): Promise<Run> {
    const connection = engine.connectionTo(start.client, target);
    const { run, attempt } = await connection.whenFree(async () => {
      const { run, change } = await ledger.update(start, begin);
      if (!change?.body) return { run };
      const { write, body } = change;
      return {
        run,
        attempt: { number: write.attempt, sent: await connection.send(write.key, body) },
      };
    });
    if (!attempt) return run;
    const recorded = await ledger.update(run, (latest, now) => {
      const write = finish(latest.writes.get(step.name), attempt.number, attempt.sent, now);
      return write && { write };
    });
    caller.finishedIt = recorded.change?.write.state === 'written';
    return recorded.run;
  }

  const run = await drive(engine, opened, step, opened.record.mode === 'test' ? show : send);
  const now = clock();
  const { state } = statusOf(run, step, now);
  if (state === 'ready' || state === 'running') return WORKING;
  return writeOutcome(run, step, caller.finishedIt, now);
}

function leaseFor({ once, timeout_seconds }: HttpTarget, now: Date) {
  const leaseMs = timeout_seconds * 1000 + LEASE_MARGIN;
  // A resend must end, not just start, while the target still knows the key.
  const resendUntil =
    once.by === 'idempotency_key' ? after(now, once.lifetime_hours * HOUR - leaseMs) : null;
  return { state: 'sending', dueAt: after(now, leaseMs), resendUntil, claimantHash: null } as const;
}

function finish(
  write: ExternalWrite | undefined,
  attempt: number,
  sent: Sent,
  now: Date,
): ExternalWrite | undefined {
  if (!write || write.state === 'written') return undefined;
  if (sent.kind === 'written') return asWritten(write, sent.targetId, now);
  // The fence: the failure of an attempt that lost its lease says nothing about the latest one.
  if (write.attempt !== attempt) return undefined;

  const inDoubt = write.inDoubt || sent.kind === 'unknown' || sent.kind === 'redirected';
  const failed = { ...write, inDoubt, reason: sent.reason };
  if ('waitMs' in sent) {
    const dueAt = retryTime(now, attempt, sent.waitMs);
    const retrying: ExternalWrite = { ...failed, state: 'retrying', dueAt };
    if (isSafeToSend(retrying, dueAt)) return retrying;
  }
  // A refusal does not undo an earlier attempt that may have landed.
  return { ...failed, state: inDoubt ? 'unknown' : 'refused', dueAt: null, finishedAt: now };
}
