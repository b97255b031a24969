import {
  type EventType,
  type ExternalWrite,
  type Run,
  type Search,
  asNotWritten,
  mayHaveLanded,
  withoutDeadAttempts,
} from '../ledger/index.ts';
import { HOUR, MINUTE, SECOND, after, millisecondsUntil, problem } from '../support/index.ts';
import type { Found } from '../writes/index.ts';
import { retryTime } from './drive.ts';
import type { Engine } from './engine.ts';
import { asWritten } from './write-intent.ts';

const LONGEST_BETWEEN_LOOKS = 5 * MINUTE;
/** How long past the settle window a search may keep failing before a person is told. */
const PATIENCE_WITH_SEARCH = HOUR;

const NOT_FOUND_YET = problem(
  'write_being_checked',
  'The write may have happened, and the target’s search does not show it yet.',
  'Relay keeps searching, and sends it again only when that is safe.',
);
export const STILL_IN_FLIGHT = problem(
  'attempt_in_flight',
  'The backend that began this write has not reported back, and may still send it.',
  'Wait for that backend, or stop it. Until then, the write cannot be sent again.',
);

/**
 * Searches the target for a write in doubt, and records what follows: it is adopted, freed to be
 * sent again, looked for later, or held for a person. `event` is announced in the first two cases.
 */
export async function lookForWrite(
  { ledger, clock, connectionTo }: Pick<Engine, 'ledger' | 'clock' | 'connectionTo'>,
  start: Run,
  doubted: ExternalWrite,
  search: Search,
  event?: EventType,
): Promise<{ run: Run; isAdopted: boolean }> {
  const connection = connectionTo(start.client, search.target);
  const holders = doubted.unreported.length > 0 ? await ledger.liveHolders() : new Set<string>();
  const { askedAt, found } = await connection.whenFree(async () => ({
    askedAt: clock(),
    found: await connection.search(search.lookup, doubted.key),
  }));

  const { run, change } = await ledger.update(start, (latest, now) => {
    const current = latest.writes.get(doubted.step);
    if (current?.key !== doubted.key || current.state === 'written') return undefined;
    if (found.kind === 'found') return { write: asWritten(current, found.targetId, now), event };
    // Nothing else that was learnt holds for a later attempt, or for a write that has been freed.
    if (current.attempt !== doubted.attempt || !mayHaveLanded(current)) {
      return undefined;
    }
    const ended = withoutDeadAttempts(current, holders, now);
    const write = afterMiss(ended, search, found, askedAt, now);
    return { write, event: write.state === 'retrying' ? event : undefined };
  });
  return { run, isAdopted: change?.write.state === 'written' };
}

function afterMiss(
  write: ExternalWrite,
  { settleSeconds }: Search,
  found: Exclude<Found, { kind: 'found' }>,
  askedAt: Date,
  now: Date,
): ExternalWrite {
  const ends = [write.endedAt ?? write.startedAt, ...write.unreported.map((each) => each.deadline)];
  const since = new Date(Math.max(...ends.map(Number)));
  // The settle window, lengthened by the usual backoff for a target that keeps failing.
  const settledAt = retryTime(since, write.attempt, settleSeconds * SECOND);
  const hasSettled = askedAt >= settledAt;
  const haveAllEnded = write.unreported.length === 0;
  if (found.kind === 'absent' && hasSettled && haveAllEnded) return asNotWritten(write);

  const pause = Math.min(Math.max(millisecondsUntil(now, since), SECOND), LONGEST_BETWEEN_LOOKS);
  const untilSettled = hasSettled ? Infinity : millisecondsUntil(settledAt, now);
  const askedToWait = found.kind === 'absent' ? 0 : found.waitMs;
  const lookAt = after(now, Math.max(Math.min(pause, untilSettled), askedToWait));

  const needsPerson = {
    absent: hasSettled,
    failed: now >= after(settledAt, PATIENCE_WITH_SEARCH),
    unfit: true,
  }[found.kind];
  const whyAbsent = hasSettled ? STILL_IN_FLIGHT : NOT_FOUND_YET;
  const reason = found.kind === 'absent' ? whyAbsent : found.reason;
  // The reconciler goes on looking while a person is asked, since either may find out first.
  const unknown = { ...write, state: 'unknown', reason, lookAt } as const;
  return needsPerson
    ? { ...unknown, dueAt: null, finishedAt: write.finishedAt ?? now }
    : { ...unknown, dueAt: lookAt, finishedAt: null };
}
