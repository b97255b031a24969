import { z } from 'zod';
import type { AiStep } from '../clients/index.ts';
import { type Tokens, priceCall, pricedModels } from '../cost/index.ts';
import type { Metering, Reply } from './transport.ts';

export const tokenCount = z.int32().nonnegative();
/** What a provider says goes in the ledger only if it could not be prose. */
export const label = z.string().regex(/^[\w.:@/-]{1,100}$/);

// The SDK does not check what it is sent: an HTML page with status 200 resolves as a string.
const messageSchema = z.object({
  model: label,
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullable(),
  stop_details: z.object({ category: z.string().nullish() }).nullish(),
  usage: z.object({
    input_tokens: tokenCount,
    output_tokens: tokenCount,
    cache_read_input_tokens: tokenCount.nullish(),
    cache_creation_input_tokens: tokenCount.nullish(),
    cache_creation: z.object({ ephemeral_1h_input_tokens: tokenCount }).nullish(),
    inference_geo: label.nullish().catch(null),
  }),
});
type Message = z.infer<typeof messageSchema>;

const BILLED_REFUSALS = ['bio', 'frontier_llm', 'reasoning_extraction'];

interface Asked {
  step: AiStep;
  requestId: string | null;
  pinnedTo: 'us' | 'eu' | undefined;
}

/** Reads a reply of the Messages API, from the Claude API or from Bedrock. */
export function readMessage(body: unknown, asked: Asked): Reply | undefined {
  const message = messageSchema.safeParse(body).data;
  if (!message) return undefined;
  const region = regionOf(message, asked);
  return {
    metering: meter(message, asked, region),
    stopReason: message.stop_reason,
    // A thinking block may come first.
    text: message.content.flatMap((block) => (block.type === 'text' ? block.text : [])).join(''),
    isFromElsewhere: asked.pinnedTo !== undefined && region !== asked.pinnedTo,
  };
}

/** The Claude API confirms its region. On Bedrock the profile fixes it, unless the reply differs. */
function regionOf({ usage }: Message, { pinnedTo }: Asked): string | null {
  const reported = usage.inference_geo ?? null;
  return pinnedTo === 'eu' && reported !== 'us' && reported !== 'global' ? 'eu' : reported;
}

function meter(message: Message, { step, requestId }: Asked, region: string | null): Metering {
  const { usage, model } = message;
  const cacheWrite1hTokens = usage.cache_creation?.ephemeral_1h_input_tokens ?? 0;
  const tokens: Tokens = {
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens,
    cacheReadTokens: usage.cache_read_input_tokens ?? 0,
    cacheWrite5mTokens: Math.max(0, (usage.cache_creation_input_tokens ?? 0) - cacheWrite1hTokens),
    cacheWrite1hTokens,
  };
  const isFreeRefusal =
    message.stop_reason === 'refusal' &&
    message.content.length === 0 &&
    !BILLED_REFUSALS.includes(message.stop_details?.category ?? '');
  const pricedAs = pricedModels().includes(model) ? model : step.model;
  const costUsd = isFreeRefusal ? '0' : priceCall(pricedAs, tokens, region);
  return { ...tokens, model, region, requestId: label.safeParse(requestId).data, costUsd };
}
