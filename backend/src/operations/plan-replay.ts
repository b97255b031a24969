import { isDeepStrictEqual } from 'node:util';
import { type Process, type ProcessVersion, type Step, addressFieldOf } from '../clients/index.ts';
import { type Change, type Run, type Status, inputOf, progressOf } from '../ledger/index.ts';

/**
 * `skip`: recorded or not needed, so it costs nothing. `redo`: tried again. `run`: not started yet.
 * `wait`: with a person, or under way. `refuse`: doing it again could make a duplicate.
 */
export type Fate = 'skip' | 'redo' | 'run' | 'wait' | 'refuse';

export type ReplayRefusal = 'set_aside' | 'content_removed' | 'incompatible_version';

export interface ReplayPlan {
  /** On the version that it will follow. */
  run: Run;
  refusal?: ReplayRefusal;
  steps: { step: Step; fate: Fate }[];
  changes: Change[];
}

/** What a replay would do. A step with a recorded answer or write is never redone. */
export function planReplay(current: Run, now: Date, latest?: ProcessVersion): ReplayPlan {
  const refused = (refusal: ReplayRefusal) => ({ run: current, refusal, steps: [], changes: [] });
  if (current.record.state === 'set_aside') return refused('set_aside');
  if (!inputOf(current)) return refused('content_removed');
  const moves = latest && latest.id !== current.version.id && current.record.state === 'open';
  if (
    moves &&
    !isDeepStrictEqual(commitmentsOf(current, current.version), commitmentsOf(current, latest))
  ) {
    return refused('incompatible_version');
  }

  const run = moves ? { ...current, version: latest } : current;
  const progress = progressOf({ ...run, stopped: false }, now);
  const steps = [...run.version.steps.values()].map((step) => {
    return { step, fate: fateOf(run, step, progress.get(step.name)) };
  });
  const changes = steps.flatMap(({ step, fate }) => (fate === 'redo' ? reopening(run, step) : []));
  return { run, steps, changes: [...changes, { event: 'run.replayed' }] };
}

function isSentMessage({ client, writes }: Run, step: Step): boolean {
  const isMessage = step.kind === 'write' && addressFieldOf(client.policy, step) !== undefined;
  return isMessage && writes.get(step.name)?.state === 'written';
}

function fateOf(run: Run, step: Step, status: Status | undefined): Fate {
  if (isSentMessage(run, step)) return 'refuse';
  const { name } = step;
  switch (status?.state) {
    case 'failed':
      return status.cause === 'write_unknown' ? 'refuse' : 'redo';
    case 'retrying':
      return 'redo';
    case 'ready':
      return run.answers.has(name) || run.writes.has(name) ? 'redo' : 'run';
    case 'blocked':
      return 'run';
    case 'running':
    case 'waiting':
      return 'wait';
    default:
      return 'skip';
  }
}

/** An attempt whose lease ran out is ready as it is, and must stay in doubt. */
function reopening(run: Run, { name }: Step): Change[] {
  const ready = { state: 'retrying', dueAt: null, reason: null, finishedAt: null } as const;
  const answer = run.answers.get(name);
  const write = run.writes.get(name);
  if (answer && answer.state !== 'running')
    return [{ answer: { ...answer, ...ready, invalidAttempts: 0 } }];
  if (write?.state === 'refused' || write?.state === 'retrying')
    return [{ write: { ...write, ...ready } }];
  return [];
}

/** The parts of a version that a run already relies on. Another version must match in these. */
function commitmentsOf(run: Run, version: Process): unknown {
  const isAnswered = (name: string) => Boolean(run.answers.get(name)?.closedValues);
  const steps = [...version.steps.values()].map((step) => {
    const shape = [step.name, step.kind, step.when, step.fields.list];
    if (step.kind === 'ai') return [shape, isAnswered(step.name) && step.output.list];
    if (step.kind === 'signoff') return [shape, step.of, step.onlyIfUnsure];
    const state = run.writes.get(step.name)?.state ?? 'refused';
    return [shape, state !== 'refused' && [step.target, step.body, step.formats, step.message]];
  });
  return [version.input.list, steps];
}
