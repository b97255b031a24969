import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Provider } from '../clients/index.ts';
import {
  type Clock,
  type Log,
  MINUTE,
  SECOND,
  after,
  millisecondsUntil,
  problemOf,
} from '../support/index.ts';
import { bedrock } from './bedrock.ts';
import { claudeApi } from './claude-api.ts';
import { localServer } from './local-server.ts';
import { type Reading, hopeless, readAnswer, readStop } from './read-answer.ts';
import { type Unavailable, readFailure, replyLost } from './read-failure.ts';
import type { Metering, Outgoing, Question, Reply, SecretOf, Transport } from './transport.ts';

export interface Attempt {
  result: Reading | Unavailable;
  metering: Metering;
}

interface ModelParts {
  secretOf: SecretOf;
  clock: Clock;
  log: Log;
}

export type Model = ReturnType<typeof connectModel>;

const MAX_PAUSE = MINUTE;

export function unsent(result: Attempt['result']): Attempt {
  return { result, metering: { costUsd: '0' } };
}

/** Every kind of provider shares this path: room, the last check, failures, cost and validation. */
export function connectModel(provider: Provider, { secretOf, clock, log }: ModelParts) {
  const timeoutMs = Math.ceil(provider.timeout_seconds * SECOND);
  const prepare = transportFor(provider, secretOf, timeoutMs);
  const limit = pLimit(provider.concurrency);
  let pausedUntil = new Date(0);

  /** Runs `work` when the provider has room and is not asking Relay to hold off. */
  function whenFree<Result>(work: () => Promise<Result>): Promise<Result> {
    return limit(async () => {
      while (clock() < pausedUntil) {
        await sleep(Math.min(SECOND, millisecondsUntil(pausedUntil, clock())));
      }
      return work();
    });
  }

  /** One request, never repeated here: each attempt is recorded and costed by the caller. */
  async function ask(question: Question): Promise<Attempt> {
    const outgoing = prepare(question);
    if (!('send' in outgoing)) return unsent(outgoing);
    const request = JSON.stringify(outgoing.body);
    const leak = findLeak(question, request, outgoing);
    if (leak) return unsent(leak);

    const { name: step, model } = question.step;
    log.info({ step, model, bytes: Buffer.byteLength(request) }, 'egress');
    // An SDK's own timeout ends at the headers, and the lease must cover the body too.
    return outgoing
      .send(AbortSignal.timeout(timeoutMs))
      .then((reply) => readReply(reply, question), failedAttempt);
  }

  function failedAttempt(error: unknown): Attempt {
    const result = readFailure(error, clock());
    if (result.kind !== 'unavailable') return { result, metering: { costUsd: '0' } };
    if (result.reason.code === 'rate_limited') {
      const resumeAt = after(clock(), Math.min(result.waitMs, MAX_PAUSE));
      if (resumeAt > pausedUntil) pausedUntil = resumeAt;
    }
    return { result, metering: { costUsd: result.replyLost ? null : '0' } };
  }

  return { whenFree, ask, timeoutMs };
}

function transportFor(provider: Provider, secretOf: SecretOf, timeoutMs: number): Transport {
  switch (provider.kind) {
    case 'anthropic':
      return claudeApi(provider, secretOf, timeoutMs);
    case 'bedrock':
      return bedrock(provider, secretOf, timeoutMs);
    case 'local':
      return localServer(provider, secretOf);
  }
}

function findLeak({ data }: Question, request: string, { body, fixed }: Outgoing) {
  try {
    data.assertNoNameIn(request, [...fixed, ...Object.keys(body)]);
    return undefined;
  } catch (error) {
    const { code, message, suggestion } = problemOf(error);
    return hopeless(code, message, suggestion);
  }
}

/** An answer that cannot be used has still been paid for. */
function readReply(reply: Reply | undefined, { step, data }: Question): Attempt {
  if (!reply) return { result: replyLost(), metering: { costUsd: null } };
  const { metering } = reply;
  if (reply.isFromElsewhere) {
    const message = 'The provider did not confirm that the call ran in the pinned region.';
    const suggestion = 'Take this up with the provider before you replay the run.';
    return { result: hopeless('wrong_region', message, suggestion), metering };
  }
  return { result: readStop(reply.stopReason) ?? readAnswer(step, reply.text, data), metering };
}
