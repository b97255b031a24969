import type { AiStep } from '../clients/index.ts';
import { type Run, signOffOf, statusOf } from '../ledger/index.ts';
import { type JsonObject, errorFrom, problem } from '../support/index.ts';
import { attemptAnswer } from './ai-attempt.ts';
import { WORKING, type Working, drive } from './drive.ts';
import type { Engine } from './engine.ts';
import {
  type Outcome,
  STOPPED,
  type StepCall,
  envelopeOf,
  openStep,
  valueForCanvas,
  whyBlocked,
} from './step-call.ts';

export interface AiOutcome extends Outcome<'usable' | 'needs_person' | 'invalid' | 'skipped'> {
  value?: JsonObject;
  category?: string;
}

export const REJECTED = problem(
  'rejected',
  'A person rejected this answer.',
  'Nothing that uses it will be written.',
);

/** Gives the step's recorded answer, getting it from the model first if there is none. */
export async function runAiStep(engine: Engine, call: StepCall): Promise<AiOutcome | Working> {
  const opened = await openStep(engine, call, 'ai');
  const { step } = opened;
  const second = opened.run.version.steps.get(step.secondOpinion ?? '');
  let { run } = opened;
  for (const asked of second?.kind === 'ai' ? [second, step] : [step]) {
    run = await drive(engine, run, asked, (each) => attemptAnswer(engine, each, asked, call));
  }

  const now = engine.clock();
  const relay = envelopeOf(run);
  const reason = run.record.reason ?? run.answers.get(step.name)?.reason ?? undefined;
  switch (statusOf(run, step, now).state) {
    case 'done':
      return answered(run, step);
    case 'failed':
      return { outcome: 'invalid', relay, reason };
    case 'skipped':
      return { outcome: 'skipped', relay };
    case 'blocked':
      return { outcome: 'needs_person', relay, reason: whyBlocked(run, step, now) };
    case 'stopped':
      return { outcome: 'needs_person', relay, reason: STOPPED };
    case 'retrying':
      if (reason) throw errorFrom(reason);
      return WORKING;
    default:
      return WORKING;
  }
}

function answered(run: Run, step: AiStep): AiOutcome {
  const relay = envelopeOf(run);
  const verdict = signOffOf(run, step)?.verdict;
  // It takes the wire to Request Sign-off, which sends it down Rejected.
  if (verdict === 'rejected') return { outcome: 'needs_person', relay, reason: REJECTED };

  const answer = run.answers.get(step.name);
  if (answer?.state === 'unsure' && !verdict) {
    return { outcome: 'needs_person', relay, reason: answer.reason ?? undefined };
  }
  const value = valueForCanvas(run, step);
  const category = step.category && value?.[step.category.name];
  return { outcome: 'usable', relay, value, ...(typeof category === 'string' && { category }) };
}
