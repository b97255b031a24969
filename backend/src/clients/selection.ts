import { type JsonObject, valueAt } from '../support/index.ts';
import type { AiStep, Process, SignOffStep } from './compile-process.ts';
import { type Clause, holds, parseCondition } from './condition.ts';
import type { Mistake } from './yaml-file.ts';

/** The step that a process ranks people by: the first that has criteria. */
export function scoredStepOf({ steps }: Process): AiStep | undefined {
  return [...steps.values()]
    .filter((step) => step.kind === 'ai')
    .find((step) => !step.isSecondOpinion && Object.keys(step.criteria).length > 0);
}

/** Tells from a decision's closed values whether it selects. Undefined if the process does not say. */
export function selectionRuleOf(process: Process, { signOffStep = '' }: AiStep) {
  const signOff = process.steps.get(signOffStep);
  if (signOff?.kind !== 'signoff' || !signOff.selected_when) return undefined;
  const clauses = parseCondition(signOff.selected_when);
  return (signed: JsonObject) =>
    clauses.every((clause) => holds(clause, valueAt(signed, clause.reference.path)));
}

/** Paths start inside the sign-off. */
export function* checkSelection({ steps }: Process, step: SignOffStep): Generator<Mistake> {
  const signed = steps.get(step.of);
  if (signed?.kind !== 'ai') return;
  for (const clause of parseCondition(step.selected_when ?? {})) {
    if (testsAClosedValue(signed, clause)) continue;
    yield {
      path: ['selected_when', clause.reference.text],
      message: `This does not test a choice or a yes-or-no of ${step.of} against its options.`,
      remedy: `Name one that the person signs, as in "${step.of}.outcome: shortlist".`,
    };
  }
}

function testsAClosedValue(step: AiStep, { reference, is = [], not, above, below }: Clause) {
  const field = step.signed.list.find(({ name }) => `${step.name}.${name}` === reference.text);
  const isOption = (value: unknown) =>
    field?.type === 'choice'
      ? typeof value === 'string' && Object.hasOwn(field.options, value)
      : field?.type === 'boolean' && typeof value === 'boolean';
  const named = [...is, ...not];
  return (above ?? below) === undefined && named.length > 0 && named.every(isOption);
}
