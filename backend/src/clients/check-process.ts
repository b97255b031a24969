import { checkReferences } from './check-references.ts';
import { checkPrivileged, checkSource } from './check-sources.ts';
import {
  type AiStep,
  type Process,
  type SignOffStep,
  type Step,
  type WriteStep,
  answersUsedBy,
  compileProcess,
  isAlwaysSigned,
} from './compile-process.ts';
import { documentFieldsReadBy } from './document-reads.ts';
import { checkMessage } from './message.ts';
import type { Policy } from './policy-schema.ts';
import type { Provider } from './provider-schema.ts';
import type { StoredProcess } from './process-schema.ts';
import { templatesIn } from './reference.ts';
import { checkSelection } from './selection.ts';
import type { Mistake } from './yaml-file.ts';

/** What the model layer has against a step. Paths start inside the step. */
export type CheckModel = (step: AiStep, provider: Provider) => Iterable<Mistake>;

// These have a meaning in references or in n8n's items.
const RESERVED = ['input', 'fields', 'run', 'relay', 'key', 'error', 'message', 'details'];
const MAX_STEPS = 100;

/** The rules that span steps and files, which a schema cannot state. */
export function* checkProcess(
  stored: StoredProcess,
  policy: Policy,
  checkModel: CheckModel,
): Generator<Mistake> {
  const process = compileProcess(stored);
  if (process.steps.size === 0 || process.steps.size > MAX_STEPS) {
    const message = `The process has ${process.steps.size} steps.`;
    yield { path: ['steps'], message, remedy: `Give it from 1 to ${MAX_STEPS}.` };
    return;
  }
  yield* checkSource(process, policy);
  yield* checkMonitoring(process);
  for (const step of process.steps.values()) {
    if (step.kind === 'ai' && step.isSecondOpinion) {
      const path = ['steps', step.name.replace(':second', ''), 'second_opinion'];
      for (const mistake of checkProvider(step, policy, checkModel)) yield { ...mistake, path };
      continue;
    }
    const mistakes = [...checkName(step), ...checkOrder(process, step)];
    if (policy.privileged) mistakes.push(...checkPrivileged(process, step, policy));
    if (step.kind === 'signoff') mistakes.push(...checkSignOff(process, step));
    if (step.kind === 'write') mistakes.push(...checkWrite(process, step, policy));
    if (step.kind === 'ai') {
      mistakes.push(...checkAnswer(step), ...checkProvider(step, policy, checkModel));
      mistakes.push(...checkScans(process, step));
      if (process.aboutPerson) mistakes.push(...checkAboutPerson(stored, process, step));
    }
    yield* mistakes.map((mistake) => ({ ...mistake, path: ['steps', step.name, ...mistake.path] }));
    yield* checkReferences(process, step);
  }
}

function comesBefore(process: Process, first: string, second: string): boolean {
  const names = [...process.steps.keys()];
  return names.indexOf(first) < names.indexOf(second);
}

function* checkName({ name }: Step): Generator<Mistake> {
  if (!RESERVED.includes(name)) return;
  yield { path: [], message: `A step cannot be called ${name}.`, remedy: 'Choose another name.' };
}

function* checkOrder(process: Process, step: Step): Generator<Mistake> {
  for (const { name, signOffStep } of answersUsedBy(process, step)) {
    if (signOffStep === undefined || !comesBefore(process, step.name, signOffStep)) continue;
    yield {
      path: [],
      message: `${step.name} uses the answer of ${name} before it is signed off.`,
      remedy: `Move ${signOffStep} above ${step.name}.`,
    };
  }
}

function* checkAnswer(step: AiStep): Generator<Mistake> {
  if (step.output.list.length === 0) {
    yield { path: ['output'], message: 'The output has no fields.', remedy: 'Add at least one.' };
  }
  const taken = new Set([
    'confidence',
    ...(Object.keys(step.criteria).length > 0 ? ['score'] : []),
  ]);
  for (const { name } of step.signed.list) {
    const message = `The answer already has a field called ${name}.`;
    if (taken.has(name)) yield { path: ['output', name], message, remedy: 'Remove or rename one.' };
    taken.add(name);
  }
  if (
    step.signOffStep === undefined &&
    (step.usable_from !== 'low' ||
      step.secondOpinion ||
      step.output.list.some((field) => 'escape' in field))
  ) {
    yield {
      path: [],
      message: `An unsure answer of ${step.name} would have nobody to go to.`,
      remedy: `Add a step with kind: signoff and of: ${step.name}.`,
    };
  }
}

function* checkMonitoring({ input, monitoring }: Process): Generator<Mistake> {
  for (const { name } of monitoring.filter((field) =>
    input.list.some((each) => each.name === field.name),
  )) {
    const message = `${name} is both input and monitoring data, so reviewers would see it.`;
    yield { path: ['monitoring', name], message, remedy: 'Remove it from the input.' };
  }
}

function* checkScans(process: Process, step: AiStep): Generator<Mistake> {
  if (step.signOffStep !== undefined || documentFieldsReadBy(process, step).length === 0) return;
  yield {
    path: [],
    message: `${step.name} reads documents, and an answer drawn from a scan would have nobody to go to.`,
    remedy: `Add a step with kind: signoff and of: ${step.name}.`,
  };
}

function* checkProvider(step: AiStep, policy: Policy, checkModel: CheckModel): Generator<Mistake> {
  const provider = step.pin && policy.providers[step.pin.provider];
  if (provider) {
    yield* checkModel(step, provider);
    return;
  }
  const names = Object.keys(policy.providers);
  if (step.provider === undefined && names.length > 1) {
    const message = `The policy has several providers, and ${step.name} names none.`;
    yield { path: [], message, remedy: `Set provider to one of: ${names.join(', ')}.` };
    return;
  }
  const message = `The policy has no provider for ${step.name}.`;
  yield { path: ['provider'], message, remedy: 'Add it under providers in client.yaml.' };
}

function* checkAboutPerson(
  { definition }: StoredProcess,
  process: Process,
  step: AiStep,
): Generator<Mistake> {
  const written = definition.steps[step.name];
  if (written?.kind === 'ai' && written.reads === undefined) {
    const message = 'A process about a person must list what the model is shown.';
    yield { path: [], message, remedy: `Add reads to ${step.name}.` };
  }
  if (!isAlwaysSigned(process, step)) {
    const message = 'In a process about a person, someone signs every answer.';
    yield { path: [], message, remedy: `Give ${step.name} a sign-off with when: always.` };
  }
}

function* checkSignOff(process: Process, step: SignOffStep): Generator<Mistake> {
  yield* checkSelection(process, step);
  const signed = process.steps.get(step.of);
  if (signed?.kind !== 'ai' || !comesBefore(process, step.of, step.name)) {
    const message = `${step.of} is not an AI step above ${step.name}.`;
    yield { path: ['of'], message, remedy: 'Name the AI step whose answer is signed.' };
  } else if (signed.signOffStep !== step.name) {
    const message = `${step.of} already has a sign-off.`;
    yield { path: ['of'], message, remedy: 'Keep one sign-off for each AI step.' };
  } else if (Object.keys(step.asks).length > 0 && !isAlwaysSigned(process, signed)) {
    const message = 'These would go unanswered whenever no sign-off is needed.';
    yield { path: ['asks'], message, remedy: 'Use when: always.' };
  }
}

function* checkWrite(process: Process, step: WriteStep, policy: Policy): Generator<Mistake> {
  const answers = answersUsedBy(process, step);
  if (process.aboutPerson && answers.length === 0) {
    yield {
      path: [],
      message: `${step.name} would write about a person with no decision behind it.`,
      remedy: 'Use a signed answer in its body or its condition.',
    };
  }
  const unsigned = answers.filter((answer) => !isAlwaysSigned(process, answer));
  if (!process.aboutPerson && !policy.opt_out.includes('signoff_before_write')) {
    yield* unsigned.map(({ name }) => ({
      path: [],
      message: `${step.name} uses the answer of ${name}, which a person does not always sign.`,
      remedy: `Give ${name} a sign-off with when: always, or add signoff_before_write to opt_out in client.yaml.`,
    }));
  }
  if (!Object.hasOwn(policy.targets, step.target)) {
    const message = `The policy has no target called ${step.target}.`;
    yield { path: ['target'], message, remedy: 'Add it under targets in client.yaml.' };
    return;
  }
  yield* checkMessage(process, step);
  for (const { path, field } of templatesIn(step.body)) {
    if (Object.hasOwn(step.formats, field)) continue;
    yield {
      path: ['body', ...path],
      message: `Relay does not know how to escape ${field} for ${step.target}.`,
      remedy: `Add "${field}: { as: line, max: 255 }", or what fits, to the target’s fields in client.yaml.`,
    };
  }
}
