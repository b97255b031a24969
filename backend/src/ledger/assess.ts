import { HOUR, SECOND, after } from '../support/index.ts';
import { type Status, progressOf } from './progress.ts';
import type { RunRecord } from './records.ts';
import type { Run } from './run.ts';

const CONTINUATIONS_BEFORE_ATTENTION = 5;
/** A caller that is waiting for a retry gets this long to make it before the sweeper steps in. */
const CALLER_GRACE = 5 * SECOND;

export type Assessment = Pick<RunRecord, 'state' | 'attention' | 'dueAt' | 'closedAt'>;

/** Whether the run is complete or needs a person, and when it would count as stalled. */
export function assess(run: Run, now: Date, stallMs: number): Assessment {
  const { record } = run;
  if (record.state !== 'open') {
    const { state, attention, closedAt } = record;
    return { state, attention, closedAt, dueAt: null };
  }
  // A stopped run keeps its due time, so that it is found as soon as its process is resumed.
  const statuses = [...progressOf({ ...run, stopped: false }, now).values()];
  if (statuses.every(({ state }) => state === 'done' || state === 'skipped')) {
    return { state: 'completed', attention: null, dueAt: null, closedAt: now };
  }

  const dueTimes = statuses.flatMap((status) => stallsAt(record, status, stallMs) ?? []);
  const keepsStalling =
    dueTimes.length > 0 && record.continuations >= CONTINUATIONS_BEFORE_ATTENTION;
  const failure = statuses.find((status) => status.state === 'failed');
  // A canvas may end at a failed step and never reach the rest; the operator's remedy continues it.
  const awaitsRemedy = failure !== undefined && keepsStalling;
  // Nothing continues a test run but the operator in the editor.
  const isSwept = dueTimes.length > 0 && record.mode === 'live' && !awaitsRemedy;
  return {
    state: 'open',
    attention:
      failure?.cause ?? (record.reason && 'document_changed') ?? (keepsStalling ? 'stalled' : null),
    dueAt: isSwept ? new Date(Math.min(...dueTimes.map(Number))) : null,
    closedAt: null,
  };
}

function stallsAt(record: RunRecord, status: Status, stallMs: number): Date | undefined {
  const grace = Math.min(CALLER_GRACE, stallMs);
  if (status.state === 'running' || status.state === 'retrying') return after(status.until, grace);
  if (status.state !== 'ready') return undefined;
  if (status.since && status.since > record.touchedAt) return after(status.since, grace);
  const backoff = Math.min(stallMs * 2 ** record.continuations, Math.max(HOUR, stallMs));
  return after(record.touchedAt, backoff);
}
