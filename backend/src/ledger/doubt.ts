import { isDeepStrictEqual } from 'node:util';
import { type HttpTarget, type Lookup, lookupOf } from '../clients/index.ts';
import type { ExternalWrite, Terms } from './records.ts';
import type { Run } from './run.ts';

// What may be done about a write that may have happened. It depends on the terms that it was sent
// under as well as on the policy, so that no edit can make an unsafe resend look safe.

export function termsOf(target: HttpTarget): Terms {
  const { once, method, url, reference_field } = target;
  const settleSeconds = lookupOf(target)?.settle_seconds;
  return {
    strategy: once.by,
    address: `${method} ${url}`,
    ...(once.by === 'idempotency_key' && { uniqueBy: once.header, hours: once.lifetime_hours }),
    ...(once.by === 'upsert' && once.field !== undefined && { uniqueBy: once.field }),
    ...(reference_field !== undefined && { referenceField: reference_field }),
    ...(settleSeconds !== undefined && { settleSeconds }),
  };
}

/** The write's target in today's policy, if these of its terms are what they were. */
function unchangedTarget(run: Run, write: ExternalWrite, names: (keyof Terms)[]) {
  const target = run.client.policy.targets[write.target];
  if (target?.kind !== 'http') return undefined;
  const pick = (terms: Terms | null) => names.map((name) => terms?.[name]);
  return isDeepStrictEqual(pick(termsOf(target)), pick(write.terms)) ? target : undefined;
}

/** An attempt that never reported back is as doubtful as one that timed out. */
export function mayHaveLanded({ inDoubt, unreported, state }: ExternalWrite): boolean {
  return inDoubt || unreported.length > 0 || state === 'claimed';
}

export function isSafeToSend(run: Run, write: ExternalWrite, at: Date): boolean {
  if (!mayHaveLanded(write)) return true;
  if (write.state === 'unknown') return false;
  const same = ['strategy', 'address', 'uniqueBy', 'hours', 'referenceField'] as const;
  const target = unchangedTarget(run, write, [...same]);
  if (!target) return false;
  return target.once.by === 'upsert' || (write.resendUntil !== null && at < write.resendUntil);
}

export interface Search {
  target: HttpTarget;
  lookup: Lookup;
  settleSeconds: number;
}

/** How to search for a write. The search may be mended later; where the write went may not. */
export function searchFor(run: Run, write: ExternalWrite): Search | undefined {
  const target = unchangedTarget(run, write, ['address', 'referenceField']);
  const lookup = target && lookupOf(target);
  const promised = write.terms?.settleSeconds;
  if (!lookup || promised === undefined) return undefined;
  return { target, lookup, settleSeconds: Math.max(promised, lookup.settle_seconds) };
}

/**
 * Writes off the attempts that can no longer send: their deadline has passed and their backend's
 * lock is gone. `holders` must have been read after the write was. The settle window starts now and
 * not at the deadline, since a backend may have been frozen until just before it died.
 */
export function withoutDeadAttempts(
  write: ExternalWrite,
  holders: ReadonlySet<string>,
  now: Date,
): ExternalWrite {
  const unreported = write.unreported.filter(
    ({ holder, deadline }) => holders.has(holder) || now < deadline,
  );
  if (unreported.length === write.unreported.length) return write;
  return { ...write, unreported, inDoubt: true, endedAt: now };
}

/** The write once it is known not to have happened, ready to be sent as if for the first time. */
export function asNotWritten(write: ExternalWrite): ExternalWrite {
  const nothingPending = { dueAt: null, lookAt: null, finishedAt: null, claimantHash: null };
  return { ...write, ...nothingPending, state: 'retrying', inDoubt: false, reason: null };
}
