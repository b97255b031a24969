import { setTimeout as sleep } from 'node:timers/promises';
import { Anthropic } from '@anthropic-ai/sdk';
import pLimit from 'p-limit';
import type { AiStep, Provider } from '../clients/index.ts';
import type { Redacted } from '../redaction/index.ts';
import { type Clock, MINUTE, SECOND, after, millisecondsUntil } from '../support/index.ts';
import { promptFor, userTurn } from './prompt.ts';
import { readFailure } from './read-failure.ts';
import { type Attempt, readReply } from './read-reply.ts';

export interface Question {
  step: AiStep;
  /** Only the redaction module can make this, so no other text can leave. */
  data: Redacted;
  /** What was wrong with the last answer, if there was one. */
  lastFault?: { code: string; message: string };
}

export type Model = ReturnType<typeof connectModel>;

const MAX_PAUSE = MINUTE;

/** The one egress point: nothing else in Relay talks to a model provider. */
export function connectModel(provider: Provider, apiKey: string, clock: Clock) {
  const timeout = Math.ceil(provider.timeout_seconds * SECOND);
  const sdk = createSdk(provider.url, apiKey, timeout);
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
  async function ask({ step, data, lastFault }: Question): Promise<Attempt> {
    const { system, outputConfig } = promptFor(step);
    const request: Anthropic.MessageCreateParamsNonStreaming = {
      model: step.model,
      max_tokens: step.max_tokens * (lastFault?.code === 'cut_off' ? 2 : 1),
      system,
      messages: [{ role: 'user', content: userTurn(data, lastFault?.message) }],
      output_config: outputConfig,
      ...(provider.region && { inference_geo: provider.region }),
    };
    // The SDK's own timeout ends at the headers, and the lease must cover the body too.
    return sdk.messages.create(request, { signal: AbortSignal.timeout(timeout) }).then(
      (reply) => readReply(reply, step, provider, data),
      (error: unknown) => failedAttempt(error),
    );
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

  return { whenFree, ask, timeoutMs: timeout };
}

function createSdk(baseURL: string, apiKey: string, timeout: number): Anthropic {
  // The SDK adds ANTHROPIC_CUSTOM_HEADERS to every request, and no option turns that off.
  for (const name of Object.keys(process.env)) {
    if (name.startsWith('ANTHROPIC_')) Reflect.deleteProperty(process.env, name);
  }
  return new Anthropic({
    baseURL,
    apiKey,
    timeout,
    maxRetries: 0,
    logLevel: 'off',
    openTelemetry: false,
    fetchOptions: { redirect: 'error' },
  });
}
