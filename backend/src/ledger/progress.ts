import { type SignOffStep, type Step, holds } from '../clients/index.ts';
import { isSafeToSend, searchFor } from './doubt.ts';
import type { Attention, ExternalWrite, SignOff, StepResult } from './records.ts';
import { type Run, readValue } from './run.ts';

/** docs/runs.md draws this table. */
export type Status =
  | { state: 'blocked'; by: string }
  | { state: 'ready'; since?: Date }
  | { state: 'running' | 'retrying'; until: Date }
  | { state: 'failed'; cause: Attention }
  | { state: 'stopped' | 'waiting' | 'done' | 'skipped' };

type Progress = Map<string, Status>;

const DONE: Status = { state: 'done' };
const READY: Status = { state: 'ready' };
const SKIPPED: Status = { state: 'skipped' };

/** Where each step stands. It is worked out from the records every time, and never stored. */
export function progressOf(run: Run, now: Date): Progress {
  const progress: Progress = new Map();
  for (const step of run.version.steps.values()) {
    const status = startedStatus(run, step, now) ?? unstartedStatus(run, step, progress);
    if (run.record.erasedAt && status.state !== 'done') {
      progress.set(step.name, SKIPPED);
      continue;
    }
    // Asking a person has no effect outside Relay, so the stop switch lets it through.
    const wouldAct = status.state === 'ready' && step.kind !== 'signoff';
    progress.set(step.name, wouldAct ? (obstacleTo(run) ?? status) : status);
  }
  return progress;
}

function obstacleTo({ record, stopped }: Run): Status | undefined {
  if (record.reason) return { state: 'failed', cause: 'document_changed' };
  return stopped ? { state: 'stopped' } : undefined;
}

export function statusOf(run: Run, step: Step, now: Date): Status {
  return progressOf(run, now).get(step.name) ?? SKIPPED;
}

function startedStatus(run: Run, step: Step, now: Date): Status | undefined {
  const { name } = step;
  switch (step.kind) {
    case 'ai':
      // A person is told that there is no second opinion, and the run goes on without it.
      if (step.isSecondOpinion && run.answers.get(name)?.state === 'invalid') return DONE;
      return answerStatus(run.answers.get(name), now);
    case 'write':
      return writeStatus(run, run.writes.get(name), now);
    case 'signoff':
      return signOffStatus(run.signOffs.get(name));
  }
}

function attemptStatus({ state, dueAt }: StepResult | ExternalWrite, now: Date): Status {
  if (!dueAt) return READY;
  if (dueAt <= now) return { state: 'ready', since: dueAt };
  return {
    state: state === 'retrying' || state === 'unknown' ? 'retrying' : 'running',
    until: dueAt,
  };
}

function answerStatus(answer: StepResult | undefined, now: Date): Status | undefined {
  if (answer?.state === 'usable' || answer?.state === 'unsure') return DONE;
  if (answer?.state === 'invalid') return { state: 'failed', cause: 'invalid' };
  return answer && attemptStatus(answer, now);
}

function writeStatus(run: Run, write: ExternalWrite | undefined, now: Date): Status | undefined {
  if (!write) return undefined;
  if (write.state === 'written' || write.state === 'shown') return DONE;
  if (write.state === 'suppressed') return SKIPPED;
  if (write.state === 'refused') return { state: 'failed', cause: 'write_refused' };
  const status = attemptStatus(write, now);
  // A write in doubt is ready either to be sent again or to be searched for.
  const isStuck =
    status.state === 'ready' && !isSafeToSend(run, write, now) && !searchFor(run, write);
  const isHeld = write.state === 'unknown' && !write.dueAt;
  return isHeld || isStuck ? { state: 'failed', cause: 'write_unknown' } : status;
}

function signOffStatus(signOff: SignOff | undefined): Status | undefined {
  return signOff && (signOff.verdict ? DONE : { state: 'waiting' });
}

function unstartedStatus(run: Run, step: Step, earlier: Progress): Status {
  // A closed run's conditions may have lost their content, but all that was to run has run.
  if (run.record.state !== 'open') return SKIPPED;
  if (step.kind === 'signoff') return unrequestedSignOff(run, step, earlier);
  const reads = step.reads.map(({ source }) => availability(run, source, earlier));
  if (step.kind === 'ai' && step.secondOpinion) reads.push(outcomeOf(step.secondOpinion, earlier));
  return together([...conditionOf(run, step, earlier), ...reads]);
}

function unrequestedSignOff(run: Run, step: SignOffStep, earlier: Progress): Status {
  const answered = outcomeOf(step.of, earlier);
  if (answered.state !== 'ready') return answered;
  if (run.answers.get(step.of)?.state === 'unsure') return READY;
  return step.onlyIfUnsure ? SKIPPED : together(conditionOf(run, step, earlier));
}

// Below, `ready`, `skipped` and `blocked` stand for true, false and not yet known.

function together(parts: Status[]): Status {
  const first = (state: Status['state']) => parts.find((part) => part.state === state);
  return first('skipped') ?? first('blocked') ?? READY;
}

function conditionOf(run: Run, step: Step, earlier: Progress): Status[] {
  return step.when.map((clause) => {
    const { source } = clause.reference;
    const isBeingSigned = step.kind === 'signoff' && step.of === source;
    const known = isBeingSigned ? READY : availability(run, source, earlier);
    if (known.state !== 'ready') return known;
    return holds(clause, readValue(run, step, clause.reference)) ? READY : SKIPPED;
  });
}

function outcomeOf(name: string, earlier: Progress): Status {
  const { state } = earlier.get(name) ?? READY;
  if (state === 'done') return READY;
  return state === 'skipped' ? SKIPPED : { state: 'blocked', by: name };
}

/** An answer can be read once its sign-off is approved or turns out not to be needed. */
function availability(run: Run, source: string, earlier: Progress): Status {
  const step = run.version.steps.get(source);
  if (!step) return READY;
  const produced = outcomeOf(source, earlier);
  if (produced.state !== 'ready' || step.kind !== 'ai' || !step.signOffStep) return produced;
  if (run.signOffs.get(step.signOffStep)?.verdict === 'rejected') return SKIPPED;
  const signed = outcomeOf(step.signOffStep, earlier);
  return signed.state === 'blocked' ? signed : READY;
}
