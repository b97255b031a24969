import { fetch } from 'undici';
import { z } from 'zod';
import type { AiStep, ProviderOf } from '../clients/index.ts';
import { type Tokens, priceAtRates } from '../cost/index.ts';
import { privateNetwork } from './private-network.ts';
import { promptFor, userTurn } from './prompt.ts';
import { tooLong } from './read-answer.ts';
import { label, tokenCount } from './read-message.ts';
import {
  HttpFailure,
  type Reply,
  type SecretOf,
  type Transport,
  maxTokensFor,
} from './transport.ts';

/** On the low side for English. Some servers cut a prompt that does not fit, and do not say so. */
const BYTES_PER_TOKEN = 3;

const STOP_REASONS = new Map([
  ['stop', 'end_turn'],
  ['length', 'max_tokens'],
  ['content_filter', 'refusal'],
]);

const completionSchema = z.object({
  id: label.nullish().catch(null),
  // Some servers give the path of the weights.
  model: label.optional().catch(undefined),
  choices: z.tuple([
    z.object({
      finish_reason: z.string().nullable(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ]),
  usage: z.object({
    prompt_tokens: tokenCount,
    completion_tokens: tokenCount,
    prompt_tokens_details: z.object({ cached_tokens: tokenCount.nullish() }).nullish(),
  }),
});

/** Chat completions, because local servers that offer the Messages API can ignore its schema. */
export function localServer(provider: ProviderOf<'local'>, secretOf: SecretOf): Transport {
  const url = `${provider.url.replace(/\/$/, '')}/chat/completions`;
  const dispatcher = privateNetwork();
  const headers = {
    'content-type': 'application/json',
    ...(provider.secret && { authorization: `Bearer ${secretOf(provider.secret)}` }),
  };

  async function post(body: object, signal: AbortSignal): Promise<unknown> {
    const request = { method: 'POST', headers, body: JSON.stringify(body), signal, dispatcher };
    const response = await fetch(url, { ...request, redirect: 'error' });
    const reply = await response.json().catch(() => undefined);
    if (response.ok) return reply;
    throw new HttpFailure(response.status, response.headers.get('retry-after'), reply);
  }

  return (question) => {
    const { step, data, lastFault } = question;
    const { system, format } = instructionsFor(step);
    const user = joined(userTurn(data, lastFault?.message));
    const room =
      provider.context_tokens - Math.ceil(Buffer.byteLength(system + user) / BYTES_PER_TOKEN);
    if (room < step.max_tokens) return tooLong();
    const body = {
      model: step.model,
      max_tokens: Math.min(maxTokensFor(question), room),
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: user },
      ],
      response_format: format,
    };
    const send = async (signal: AbortSignal) =>
      readCompletion(await post(body, signal), step, provider);
    return { body, fixed: [system, format, step.model], send };
  };
}

function joined(blocks: { text: string }[]): string {
  return blocks.map(({ text }) => text).join('\n\n');
}

/** The server only constrains sampling with the schema, so the model is shown it as well. */
function instructionsFor(step: AiStep) {
  const { system, outputConfig } = promptFor(step);
  const schema = outputConfig.format?.schema;
  const text = `Answer with one JSON object that fits this JSON Schema:\n${JSON.stringify(schema)}`;
  return {
    system: joined([...system, { text }]),
    format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } },
  };
}

function readCompletion(
  body: unknown,
  step: AiStep,
  { price }: ProviderOf<'local'>,
): Reply | undefined {
  const completion = completionSchema.safeParse(body).data;
  if (!completion) return undefined;
  const { id: requestId, model = step.model, choices, usage } = completion;
  const [{ finish_reason: finish, message }] = choices;
  const cached = Math.min(usage.prompt_tokens_details?.cached_tokens ?? 0, usage.prompt_tokens);
  const tokens: Tokens = {
    inputTokens: usage.prompt_tokens - cached,
    outputTokens: usage.completion_tokens,
    cacheReadTokens: cached,
    cacheWrite5mTokens: 0,
    cacheWrite1hTokens: 0,
  };
  const costUsd = price === 'free' ? '0' : priceAtRates(price, tokens);
  return {
    metering: { ...tokens, model, region: 'local', requestId, costUsd },
    stopReason: message.refusal ? 'refusal' : (STOP_REASONS.get(finish ?? '') ?? null),
    text: message.content ?? '',
    isFromElsewhere: false,
  };
}
