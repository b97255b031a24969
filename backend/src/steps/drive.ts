import { setTimeout as sleep } from 'node:timers/promises';
import type { Step } from '../clients/index.ts';
import { type Run, type Status, statusOf } from '../ledger/index.ts';
import { HOUR, MINUTE, SECOND, after, millisecondsUntil } from '../support/index.ts';
import { borrowDocument } from './borrow.ts';
import type { Engine } from './engine.ts';

/** Covers the commits on either side of a request whose own time is limited. */
export const LEASE_MARGIN = 10 * SECOND;

/** A retry that is further off than this is left to the sweeper. */
const PATIENCE = 3 * SECOND;
/** Being rate-limited is routine in a large batch, so it is waited out. */
const PATIENCE_WHEN_RATE_LIMITED = MINUTE;
const LONGEST_POLL = 500;

/** A quarter of a second, then four times as long each time, up to an hour. */
export function retryTime(now: Date, attempt: number, askedToWaitMs: number): Date {
  return after(now, Math.max(askedToWaitMs, Math.min(250 * 4 ** (attempt - 1), HOUR)));
}

/**
 * Makes attempts at a step until it settles or must wait for long. A caller that finds an attempt
 * under way, on this backend or another, waits for that one instead.
 */
export function drive(
  engine: Engine,
  run: Run,
  step: Step,
  attempt: (run: Run) => Promise<Run>,
): Promise<Run> {
  const key = `${run.record.id}/${step.name}`;
  const joined = engine.underWay.get(key);
  if (joined) return joined;
  const driven = attemptUntilSettled(engine, run, step, attempt).finally(() =>
    engine.underWay.delete(key),
  );
  engine.underWay.set(key, driven);
  return driven;
}

async function attemptUntilSettled(
  engine: Engine,
  start: Run,
  step: Step,
  attempt: (run: Run) => Promise<Run>,
): Promise<Run> {
  const { clock, ledger, stopping } = engine;
  let run = start;
  let poll = 10;
  while (!stopping.aborted) {
    const now = clock();
    const status = statusOf(run, step, now);
    if (status.state === 'ready') {
      run = await attempt(await borrowDocument(engine, run));
      continue;
    }
    if (!isWorthWaitingFor(run, step, status, now)) break;
    poll = status.state === 'running' ? Math.min(poll * 2, LONGEST_POLL) : LONGEST_POLL;
    await sleep(Math.min(poll, millisecondsUntil(status.until, now)));
    run = await ledger.reload(run);
  }
  return run;
}

function isWorthWaitingFor(
  run: Run,
  step: Step,
  status: Status,
  now: Date,
): status is Extract<Status, { until: Date }> {
  if (status.state !== 'retrying') return status.state === 'running';
  const isRateLimited = run.answers.get(step.name)?.reason?.code === 'rate_limited';
  const patience = isRateLimited ? PATIENCE_WHEN_RATE_LIMITED : PATIENCE;
  return millisecondsUntil(status.until, now) <= patience;
}

export const WORKING = { outcome: 'working' } as const;
export type Working = typeof WORKING;
