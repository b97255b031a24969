import {
  type ExternalWrite,
  type Run,
  isSafeToSend,
  mayHaveLanded,
  searchFor,
} from '../ledger/index.ts';
import { after } from '../support/index.ts';
import type { Sent } from '../writes/index.ts';
import { retryTime } from './drive.ts';
import { asWritten } from './write-intent.ts';

export interface Report {
  attempt: number;
  holder: string;
  sent: Sent;
}

/** The write once an attempt has reported back. Given the same report twice, it stays safe. */
export function afterAttempt(
  run: Run,
  current: ExternalWrite,
  { attempt, holder, sent }: Report,
  now: Date,
): ExternalWrite | undefined {
  if (current.state === 'written') return undefined;
  if (sent.kind === 'written') return asWritten(current, sent.targetId, now);

  const unreported = current.unreported.filter(
    (each) => each.attempt !== attempt || each.holder !== holder,
  );
  const wasAwaited = unreported.length < current.unreported.length;
  const isDoubtful = sent.kind === 'unknown' || sent.kind === 'unclear';
  if (!wasAwaited && !isDoubtful) return undefined;
  const write = { ...current, unreported, ...(isDoubtful && { inDoubt: true, endedAt: now }) };
  // The fence: the failure of an attempt that lost its lease says nothing about the latest one.
  if (write.attempt !== attempt || !wasAwaited) return write;

  const failed = { ...write, reason: sent.reason, lookAt: null, finishedAt: null };
  const waitMs = 'waitMs' in sent ? sent.waitMs : undefined;
  if (waitMs !== undefined) {
    const dueAt = retryTime(now, attempt, waitMs);
    const retrying: ExternalWrite = { ...failed, state: 'retrying', dueAt };
    if (isSafeToSend(run, retrying, dueAt)) return withLookPlanned(retrying);
  }
  // A refusal does not undo an earlier attempt that may have landed.
  if (!mayHaveLanded(failed)) return { ...failed, state: 'refused', dueAt: null, finishedAt: now };
  if (!searchFor(run, failed)) return { ...failed, state: 'unknown', dueAt: null, finishedAt: now };
  const dueAt = after(now, waitMs ?? 0);
  return { ...failed, state: 'unknown', dueAt, lookAt: dueAt };
}

/** Has the reconciler search for the write if nobody hears of it before a resend is unsafe. */
export function withLookPlanned(write: ExternalWrite): ExternalWrite {
  const { terms, dueAt, resendUntil } = write;
  if (terms?.settleSeconds === undefined || !mayHaveLanded(write) || !dueAt) return write;
  return { ...write, lookAt: resendUntil && resendUntil > dueAt ? resendUntil : dueAt };
}
