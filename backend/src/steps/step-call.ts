import {
  type AiStep,
  type Client,
  type Step,
  closedValuesOf,
  describeFaults,
} from '../clients/index.ts';
import {
  type NewContent,
  type Run,
  type Status,
  effectiveValueOf,
  progressOf,
} from '../ledger/index.ts';
import { type JsonObject, type Problem, RelayError, problem } from '../support/index.ts';
import type { Engine } from './engine.ts';

/** A node asking for one step of one run. */
export interface StepCall {
  client: Client;
  process: string;
  step: string;
  run: string;
  fields?: Record<string, unknown>;
  testOnly: boolean;
  /** `workflow/execution` in n8n. */
  execution: string | null;
}

type StepOf<Kind> = Extract<Step, { kind: Kind }>;

function isKind<Kind extends Step['kind']>(step: Step, kind: Kind): step is StepOf<Kind> {
  return step.kind === kind;
}

/** The item says only which run is meant. Everything else is read from the ledger. */
export async function openStep<Kind extends Step['kind']>(
  { ledger }: Engine,
  call: StepCall,
  kind: Kind,
): Promise<{ run: Run; step: StepOf<Kind> }> {
  const run = await ledger.load(call.client, call.run);
  const { version } = run;
  if (version.name !== call.process) {
    const message = `This item is a run of ${version.name}, and the node’s step is not.`;
    throw new RelayError('wrong_process', message, `Choose a step of ${version.name}.`);
  }
  if (call.testOnly && run.record.mode === 'live') {
    throw new RelayError(
      'live_run_in_editor',
      'This is a live run, and the execution was started from the editor.',
      'Start from Relay Intake to get a test run, or turn on the node’s option for live runs.',
    );
  }
  const step = version.steps.get(call.step);
  if (step && isKind(step, kind)) return { run, step };
  const names = [...version.steps.values()].filter((each) => each.kind === kind);
  throw new RelayError(
    'unknown_step',
    `This run follows version ${version.number} of ${version.name}, which has no such step for this node.`,
    `Choose one of: ${names.map(({ name }) => name).join(', ')}.`,
  );
}

/** The canvas's fields, to be stored as the step starts. A started step ignores what is resent. */
export function fieldsToStore(run: Run, step: Step, { fields = {} }: StepCall): NewContent {
  const slot = `fields:${step.name}` as const;
  if (step.fields.list.length === 0 || run.content.get(slot)) return [];
  const checked = step.fields.check(fields);
  if (checked.ok) return [[slot, checked.values]];
  const message = `In the fields for ${step.name}, ${describeFaults(checked.faults)}.`;
  throw new RelayError('bad_fields', message, 'Correct the node’s fields and run it again.');
}

/**
 * Why a step cannot start yet. If that is only because nobody has asked for an earlier step, the
 * canvas is wired wrongly, and a quiet outcome would hide it.
 */
export function whyBlocked(run: Run, step: Step, now: Date): Problem {
  const progress = progressOf(run, now);
  let name = step.name;
  let status: Status | undefined = progress.get(name);
  while (status?.state === 'blocked') status = progress.get((name = status.by));

  if (status?.state === 'ready' && !run.answers.has(name) && !run.writes.has(name)) {
    const message = `${step.name} cannot start before ${name}, which no node has asked for.`;
    throw new RelayError(
      'step_out_of_order',
      message,
      `Wire the node for ${name} before this one.`,
    );
  }
  const code = status?.state === 'waiting' ? 'awaiting_sign_off' : 'awaiting_step';
  const suggestion = 'The run continues through Relay Trigger once that step is done.';
  return problem(code, `${step.name} is waiting for ${name}.`, suggestion);
}

export function envelopeOf({ record, version }: Run) {
  return { run: record.id, process: version.name, mode: record.mode };
}

export interface Outcome<Name extends string> {
  outcome: Name;
  relay: ReturnType<typeof envelopeOf>;
  reason?: Problem;
}

export const STOPPED = problem(
  'stopped',
  'An operator has stopped this process.',
  'The run is kept, and continues through Relay Trigger when the process is resumed.',
);

/** n8n stores what it is given, so of such a run it gets only ids and closed-set values. */
export function isByReference({ client, version }: Run): boolean {
  return client.policy.privileged || version.source !== undefined;
}

export function valueForCanvas(run: Run, step: AiStep): JsonObject | undefined {
  const value = effectiveValueOf(run, step);
  return value && isByReference(run) ? closedValuesOf(step.signed.list, value) : value;
}
