import { v7 as newId } from 'uuid';
import { signedStep } from '../clients/index.ts';
import { type Verdict, statusOf } from '../ledger/index.ts';
import { HOUR, type JsonObject, after } from '../support/index.ts';
import { REJECTED } from './ai-step.ts';
import type { Engine } from './engine.ts';
import {
  type Outcome,
  type StepCall,
  envelopeOf,
  openStep,
  valueForCanvas,
  whyBlocked,
} from './step-call.ts';

export interface SignOffOutcome extends Outcome<'cleared' | 'rejected' | 'pending'> {
  of: string;
  value?: JsonObject;
  decision?: Verdict;
}

/** Puts an answer in the review queue if it belongs there, and says where it stands. */
export async function requestSignOff(engine: Engine, call: StepCall): Promise<SignOffOutcome> {
  const { run: opened, step } = await openStep(engine, call, 'signoff');
  const { run } = await engine.ledger.update(opened, (latest, now) => {
    if (statusOf(latest, step, now).state !== 'ready') return undefined;
    const request = { id: newId(), step: step.name, answerStep: step.of, people: step.people };
    const times = { requestedAt: now, dueAt: after(now, step.due_hours * HOUR) };
    return {
      signOff: { ...request, ...times, execution: call.execution, decisionId: null, verdict: null },
    };
  });

  const now = engine.clock();
  const about = { relay: envelopeOf(run), of: step.of };
  const { state } = statusOf(run, step, now);
  if (state === 'blocked')
    return { outcome: 'pending', ...about, reason: whyBlocked(run, step, now) };
  if (state !== 'done' && state !== 'skipped') return { outcome: 'pending', ...about };

  const decision = run.signOffs.get(step.name)?.verdict ?? undefined;
  if (decision === 'rejected') return { outcome: 'rejected', ...about, decision, reason: REJECTED };
  const value = valueForCanvas(run, signedStep(run.version, step));
  return { outcome: 'cleared', ...about, decision, value };
}
