import type { WriteStep } from '../clients/index.ts';
import { type Run, statusOf } from '../ledger/index.ts';
import { type JsonObject, type Problem, problem } from '../support/index.ts';
import { type Outcome, STOPPED, envelopeOf, isByReference, whyBlocked } from './step-call.ts';
import { bodyOf } from './write-intent.ts';

export interface WriteOutcome extends Outcome<
  'written' | 'go' | 'already_written' | 'held' | 'skipped'
> {
  targetId?: string;
  body?: JsonObject;
  claim?: { token: string; key: string; deadline: string };
}

export const WRITE_UNKNOWN = problem(
  'write_unknown',
  'Relay cannot tell whether this write happened, and sending it again could make a duplicate.',
  'Look for the record in the target, then settle the write on the run’s page.',
);
const TEST_RUN = problem(
  'test_run',
  'This is a test run, so the write is shown and not sent.',
  'Publish the workflow to write for real.',
);
const IN_OTHER_HANDS = problem(
  'write_under_way',
  'Another execution is making this write.',
  'Nothing needs doing: that execution carries the run on.',
);

/** `isFirst` is true for the one caller that finished the write, so only one sees Written. */
export function writeOutcome(run: Run, step: WriteStep, isFirst: boolean, now: Date): WriteOutcome {
  const relay = envelopeOf(run);
  const write = run.writes.get(step.name);
  const held = (reason: Problem): WriteOutcome => ({ outcome: 'held', relay, reason });
  const status = statusOf(run, step, now);
  switch (status.state) {
    case 'done': {
      const outcome = isFirst ? 'written' : 'already_written';
      if (write?.state !== 'shown')
        return { outcome, relay, targetId: write?.targetId ?? undefined };
      const built = isByReference(run) ? undefined : run.content.get('input') && bodyOf(run, step);
      return { outcome, relay, reason: TEST_RUN, ...(built?.ok && { body: built.body }) };
    }
    case 'skipped':
      return { outcome: 'skipped', relay, reason: write?.reason ?? undefined };
    case 'blocked':
      return held(whyBlocked(run, step, now));
    case 'stopped':
      return held(STOPPED);
    case 'failed':
      if (status.cause === 'document_changed' && run.record.reason) return held(run.record.reason);
      return held(status.cause === 'write_refused' && write?.reason ? write.reason : WRITE_UNKNOWN);
    default:
      return held(write?.reason ?? IN_OTHER_HANDS);
  }
}
