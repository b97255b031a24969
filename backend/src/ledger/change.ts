import type { Problem } from '../support/index.ts';
import { assess } from './assess.ts';
import type { NewContent } from './content.ts';
import { FIRST_GENERATION } from './generations.ts';
import type { AiCall, EventType, ExternalWrite, SignOff, StepResult } from './records.ts';
import type { Run } from './run.ts';

/** What commits together, or not at all. An empty change only assesses the run again. */
export interface Change {
  content?: NewContent;
  answer?: StepResult;
  call?: AiCall;
  write?: ExternalWrite;
  /** The ledger stores a new request. Only `signoff/decide.ts` can store its closing. */
  signOff?: Omit<SignOff, 'generation'>;
  event?: EventType;
  /** Why no step may start, until the run is replayed or a person decides. */
  hold?: Problem;
}

function withStep<Row extends { step: string }>(rows: ReadonlyMap<string, Row>, row?: Row) {
  return row ? new Map(rows).set(row.step, row) : rows;
}

/** The run as it will be once the change has committed. */
export function applyChange(run: Run, change: Change, now: Date, stallMs: number): Run {
  const { content, answer, write, signOff, event } = change;
  const { revision, continuations, touchedAt, dueAt } = run.record;
  const movedOn = answer?.finishedAt ?? write?.finishedAt ?? signOff ?? event === 'run.replayed';
  const releases = event === 'run.replayed' || event === 'run.decided';
  const next: Run = {
    ...run,
    content: content ? run.content.with(content) : run.content,
    answers: withStep(run.answers, answer),
    writes: withStep(run.writes, write),
    signOffs: withStep(run.signOffs, signOff && { generation: FIRST_GENERATION, ...signOff }),
    record: {
      ...run.record,
      revision: revision + 1,
      reason: change.hold ?? (releases ? null : run.record.reason),
      continuations: movedOn ? 0 : continuations + Number(event === 'run.stalled'),
      touchedAt: (answer ?? write ?? signOff ?? event) ? now : touchedAt,
    },
  };
  const assessment = assess(next, now, stallMs);
  // The sweeper checks again when it looks, so an earlier time can stay. That spares the indexes.
  const canKeepDueAt = dueAt && assessment.dueAt && now < dueAt && dueAt < assessment.dueAt;
  Object.assign(next.record, assessment, canKeepDueAt && { dueAt });
  return next;
}
