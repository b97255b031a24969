import { z } from 'zod';
import type { AiStep, Provider } from '../clients/index.ts';
import { type Tokens, priceCall, pricedModels } from '../cost/index.ts';
import type { Redacted } from '../redaction/index.ts';
import { type Reading, hopeless, readAnswer, readStop } from './read-answer.ts';
import { type Unavailable, replyLost } from './read-failure.ts';

export interface Metering extends Partial<Tokens> {
  /** The model that answered, which may not be the one asked for. */
  model?: string;
  region?: string | null;
  requestId?: string | null;
  costUsd: string | null;
}

export interface Attempt {
  result: Reading | Unavailable;
  metering: Metering;
}

const count = z.int32().nonnegative();
const label = z.string().regex(/^[\w.:@/-]{1,100}$/);

// The SDK does not check what it is sent: an HTML page with status 200 resolves as a string.
const replySchema = z.object({
  _request_id: label.nullish().catch(null),
  model: label,
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullable(),
  stop_details: z.object({ category: z.string().nullish() }).nullish(),
  usage: z.object({
    input_tokens: count,
    output_tokens: count,
    cache_read_input_tokens: count.nullish(),
    cache_creation_input_tokens: count.nullish(),
    cache_creation: z.object({ ephemeral_1h_input_tokens: count }).nullish(),
    inference_geo: label.nullish(),
  }),
});
type Reply = z.infer<typeof replySchema>;

const BILLED_REFUSALS = ['bio', 'frontier_llm', 'reasoning_extraction'];

/** Meters first: an answer that cannot be used has still been paid for. */
export function readReply(
  body: unknown,
  step: AiStep,
  provider: Provider,
  sent: Redacted,
): Attempt {
  const reply = replySchema.safeParse(body).data;
  if (!reply) return { result: replyLost(), metering: { costUsd: null } };
  const metering = meter(reply, step);
  if (provider.region === 'us' && metering.region !== 'us') {
    const message = 'The provider did not confirm that the call ran in the pinned region.';
    const suggestion = 'Take this up with the provider before you replay the run.';
    return { result: hopeless('wrong_region', message, suggestion), metering };
  }
  // A thinking block may come first.
  const text = reply.content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('');
  return { result: readStop(reply.stop_reason) ?? readAnswer(step, text, sent), metering };
}

function meter(reply: Reply, step: AiStep): Metering {
  const { usage, model } = reply;
  const cacheWrite1hTokens = usage.cache_creation?.ephemeral_1h_input_tokens ?? 0;
  const tokens: Tokens = {
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens,
    cacheReadTokens: usage.cache_read_input_tokens ?? 0,
    cacheWrite5mTokens: Math.max(0, (usage.cache_creation_input_tokens ?? 0) - cacheWrite1hTokens),
    cacheWrite1hTokens,
  };
  const region = usage.inference_geo ?? null;
  const isFreeRefusal =
    reply.stop_reason === 'refusal' &&
    reply.content.length === 0 &&
    !BILLED_REFUSALS.includes(reply.stop_details?.category ?? '');
  const pricedAs = pricedModels().includes(model) ? model : step.model;
  const costUsd = isFreeRefusal ? '0' : priceCall(pricedAs, tokens, region);
  return { ...tokens, model, region, requestId: reply._request_id, costUsd };
}
