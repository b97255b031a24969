import { type Attempt, promptFor } from '../ai/index.ts';
import { type AiStep, closedValuesOf } from '../clients/index.ts';
import { type AiCall, type Change, type Run, type StepResult, statusOf } from '../ledger/index.ts';
import { after, canonicalJson, keyedHash } from '../support/index.ts';
import { LEASE_MARGIN, retryTime } from './drive.ts';
import type { Engine } from './engine.ts';
import { doubtAboutInput, modelInputOf, redactFor } from './model-input.ts';
import { type StepCall, fieldsToStore } from './step-call.ts';

/** Commits the intent, calls the model, and commits the result with what it cost. */
export async function attemptAnswer(
  engine: Engine,
  start: Run,
  step: AiStep,
  stepCall: StepCall,
): Promise<Run> {
  const { model, providerName } = engine.modelFor(start.client, step);

  function begin(run: Run, now: Date) {
    if (engine.stopping.aborted || statusOf(run, step, now).state !== 'ready') return undefined;
    const content = fieldsToStore(run, step, stepCall);
    const input = modelInputOf({ ...run, content: run.content.with(content) }, step);
    const last = run.answers.get(step.name);
    const answer: StepResult = {
      step: step.name,
      state: 'running',
      attempt: (last?.attempt ?? 0) + 1,
      dueAt: after(now, model.timeoutMs + LEASE_MARGIN),
      invalidAttempts: last?.invalidAttempts ?? 0,
      inputHash: keyedHash(run.client.keys.identity, 'step', canonicalJson(input.data)),
      closedValues: null,
      reason: null,
      startedAt: last?.startedAt ?? now,
      finishedAt: null,
    };
    const call: AiCall = {
      step: step.name,
      attempt: answer.attempt,
      execution: stepCall.execution,
      promptVersion: promptFor(step).version,
      provider: providerName,
      model: step.model,
      outcome: 'started',
      startedAt: now,
    };
    // A retry with no wait follows an invalid answer, and the model is told what was wrong.
    const lastFault = last?.dueAt === null ? (last.reason ?? undefined) : undefined;
    const question = { step, data: redactFor(run.client.policy, input), lastFault };
    return { content, answer, call, question };
  }

  // The lease starts once the provider has room, so a long queue cannot outlast it.
  const { run, asked } = await model.whenFree(async () => {
    const { run, change } = await engine.ledger.update(start, begin);
    return { run, asked: change && { call: change.call, ...(await model.ask(change.question)) } };
  });
  if (!asked) return run;
  const recorded = await engine.ledger.update(run, (latest, now) =>
    finish(latest, step, asked, now),
  );
  return recorded.run;
}

function finish(run: Run, step: AiStep, asked: Attempt & { call: AiCall }, now: Date): Change {
  const { result, metering } = asked;
  const reason = result.kind === 'answer' ? null : result.reason.code;
  const call = { ...asked.call, ...metering, outcome: outcomeOf(asked), reason, finishedAt: now };

  // The fence. Another backend took over when the lease ran out: this call is costed, not used.
  const held = run.answers.get(step.name);
  if (held?.attempt !== call.attempt) {
    return { call: result.kind === 'answer' ? { ...call, outcome: 'superseded' } : call };
  }

  switch (result.kind) {
    case 'answer': {
      const { value, confidence } = result;
      const doubt = doubtAboutInput(run, step) ?? result.doubt;
      const closedValues = { ...closedValuesOf(step.output.list, value), confidence };
      const state = doubt ? 'unsure' : 'usable';
      return {
        call,
        content: [[`answer:${step.name}`, value]],
        answer: { ...held, state, closedValues, reason: doubt, dueAt: null, finishedAt: now },
      };
    }
    case 'invalid': {
      const invalidAttempts = held.invalidAttempts + 1;
      const tried = { ...held, invalidAttempts, reason: result.reason, dueAt: null };
      return result.worthRetrying && invalidAttempts < step.attempts
        ? { call, answer: { ...tried, state: 'retrying' } }
        : { call, answer: { ...tried, state: 'invalid', finishedAt: now } };
    }
    case 'unavailable': {
      const dueAt = retryTime(now, held.attempt - held.invalidAttempts, result.waitMs);
      return { call, answer: { ...held, state: 'retrying', reason: result.reason, dueAt } };
    }
  }
}

function outcomeOf({ result }: Attempt): AiCall['outcome'] {
  if (result.kind === 'unavailable') return result.replyLost ? 'lost' : 'failed';
  return result.kind === 'answer' ? 'answered' : 'invalid';
}
