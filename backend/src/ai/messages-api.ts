import { type Anthropic, APIError } from '@anthropic-ai/sdk';
import { z } from 'zod';
import { promptFor, userTurn } from './prompt.ts';
import { HttpFailure, type Question, maxTokensFor } from './transport.ts';

// What the Claude API and Bedrock have in common.

export type MessagesRequest = Anthropic.MessageCreateParamsNonStreaming;

/** For either SDK's constructor. Call it just before constructing. */
export function sdkOptions(timeout: number) {
  // The SDK adds ANTHROPIC_CUSTOM_HEADERS to every request, and no option turns that off.
  for (const name of Object.keys(process.env)) {
    if (name.startsWith('ANTHROPIC_')) Reflect.deleteProperty(process.env, name);
  }
  return {
    timeout,
    maxRetries: 0,
    logLevel: 'off',
    openTelemetry: false,
    fetchOptions: { redirect: 'error' },
  } as const;
}

export function messagesRequest(question: Question, model: string) {
  const { system, outputConfig } = promptFor(question.step);
  const body: MessagesRequest = {
    model,
    max_tokens: maxTokensFor(question),
    system,
    messages: [{ role: 'user', content: userTurn(question.data, question.lastFault?.message) }],
    output_config: outputConfig,
  };
  return { body, fixed: [system, outputConfig, model] };
}

const refusal = z.object({
  status: z.number(),
  headers: z.instanceof(Headers),
  error: z.unknown(),
});

export async function postMessages(
  sdk: { messages: Pick<Anthropic.Messages, 'create'> },
  request: MessagesRequest,
  signal: AbortSignal,
): Promise<{ body: unknown; headers: Headers }> {
  try {
    const { data, response } = await sdk.messages.create(request, { signal }).withResponse();
    return { body: data, headers: response.headers };
  } catch (error) {
    const refused = error instanceof APIError ? refusal.safeParse(error).data : undefined;
    if (!refused) throw error;
    throw new HttpFailure(refused.status, refused.headers.get('retry-after'), refused.error);
  }
}
