import { isDeepStrictEqual } from 'node:util';
import { type Attempt, type Question, promptFor } from '../ai/index.ts';
import { type AiStep, closedValuesOf, scoreOf } from '../clients/index.ts';
import {
  type AiCall,
  type Change,
  type NewContent,
  type Run,
  type StepResult,
  statusOf,
} from '../ledger/index.ts';
import {
  type JsonObject,
  type Problem,
  RelayError,
  after,
  canonicalJson,
  keyedHash,
  problem,
} from '../support/index.ts';
import { LEASE_MARGIN, retryTime } from './drive.ts';
import type { Engine } from './engine.ts';
import { doubtAboutInput, modelInputOf } from './model-input.ts';
import { type Outgoing, prepareOutgoing } from './outgoing.ts';
import { type StepCall, fieldsToStore } from './step-call.ts';

/** What was committed as about to be asked. */
interface Asking {
  call: AiCall;
  question: Question;
  outgoing: Outgoing;
}

/** Commits the intent, calls the model, and commits the result with what it cost. */
export async function attemptAnswer(
  engine: Engine,
  start: Run,
  step: AiStep,
  stepCall: StepCall,
): Promise<Run> {
  const { model, providerName } = engine.modelFor(start.client, step);

  function begin(run: Run, now: Date): (Change & { asking?: Asking }) | undefined {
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

    let outgoing: Outgoing;
    try {
      outgoing = prepareOutgoing(run.client.policy, run.version.aboutPerson, input);
    } catch (error) {
      if (!(error instanceof RelayError)) throw error;
      // Redaction fails closed: nothing is sent, and the run goes to a person.
      return {
        content,
        answer: {
          ...answer,
          state: 'invalid',
          reason: error.problem,
          dueAt: null,
          finishedAt: now,
        },
      };
    }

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
    return {
      content,
      answer,
      call,
      asking: { call, outgoing, question: { step, data: outgoing.data, lastFault } },
    };
  }

  // The lease starts once the provider has room, so a long queue cannot outlast it.
  const { run, asked } = await model.whenFree(async () => {
    const { run, change } = await engine.ledger.update(start, begin);
    const asking = change?.asking;
    return { run, asked: asking && { ...asking, ...(await model.ask(asking.question)) } };
  });
  if (!asked) return run;
  const recorded = await engine.ledger.update(run, (latest, now) =>
    finish(latest, step, asked, now),
  );
  return recorded.run;
}

function finish(run: Run, step: AiStep, asked: Attempt & Asking, now: Date): Change {
  const { result, metering, outgoing } = asked;
  const reason = result.kind === 'answer' ? null : result.reason.code;
  const call = { ...asked.call, ...metering, outcome: outcomeOf(asked), reason, finishedAt: now };

  // The fence. Another backend took over when the lease ran out: this call is costed, not used.
  const held = run.answers.get(step.name);
  if (held?.attempt !== call.attempt) {
    return { call: result.kind === 'answer' ? { ...call, outcome: 'superseded' } : call };
  }

  switch (result.kind) {
    case 'answer': {
      const value = outgoing.restorePassages(result.value);
      const closed = closedValuesOf(step.output.list, value);
      const doubt = doubtAboutInput(run, step) ?? disagreement(run, step, closed) ?? result.doubt;
      const score = scoreOf(step.criteria, value);
      const closedValues = {
        ...closed,
        confidence: result.confidence,
        ...(score !== undefined && { score }),
      };
      const state = doubt ? 'unsure' : 'usable';
      return {
        call,
        content: [
          [`answer:${step.name}`, value],
          ...(run.borrowed ? maskingOf(step, outgoing) : []),
        ],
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

/** Offsets and placeholders, from which a solicitor is later shown exactly what was sent. */
function maskingOf(step: AiStep, { data }: Outgoing): NewContent {
  const spans = data.strings.map(({ path, spans }): [string, JsonObject[]] => [
    path.join('/'),
    spans.map(({ start, end, placeholder }) => ({ start, end, placeholder })),
  ]);
  return [[`sent:${step.name}`, Object.fromEntries(spans)]];
}

function disagreement(run: Run, step: AiStep, closed: JsonObject): Problem | undefined {
  if (step.secondOpinion === undefined) return undefined;
  const other = run.answers.get(step.secondOpinion)?.closedValues;
  const suggestion = 'Send the item to Request Sign-off.';
  if (!other)
    return problem('no_second_opinion', 'The second model gave no valid answer.', suggestion);
  const agree = Object.entries(closed).every(([name, value]) =>
    isDeepStrictEqual(other[name], value),
  );
  return agree
    ? undefined
    : problem('models_disagree', 'A second model answered differently.', suggestion);
}
