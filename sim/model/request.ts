import { z } from 'zod';
import { digest } from '../support/random.ts';
import { jsonSchema } from './json-schema.ts';

const cacheControl = z
  .strictObject({ type: z.literal('ephemeral'), ttl: z.enum(['5m', '1h']).optional() })
  .nullish();

const textBlock = z.strictObject({
  type: z.literal('text', 'The simulator reads text blocks only'),
  text: z.string().regex(/\S/, 'Text content blocks must contain non-whitespace text'),
  cache_control: cacheControl,
});

const content = z.preprocess(
  (value) => (typeof value === 'string' ? [{ type: 'text', text: value }] : value),
  z.array(textBlock),
);

export const requestSchema = z.strictObject({
  model: z.string(),
  max_tokens: z.int().min(0),
  system: content.default([]),
  messages: z
    .array(z.strictObject({ role: z.enum(['user', 'assistant', 'system']), content }))
    .min(1),
  output_config: z
    .strictObject({
      effort: z.enum(['low', 'medium', 'high', 'xhigh', 'max']).nullish(),
      format: z.strictObject({ type: z.literal('json_schema'), schema: jsonSchema }).nullish(),
    })
    .optional(),
  thinking: z
    .looseObject({ type: z.enum(['enabled', 'disabled', 'adaptive', 'between_tools']) })
    .optional(),
  inference_geo: z.enum(['us', 'global']).nullish(),
  cache_control: cacheControl,
  metadata: z.strictObject({ user_id: z.string().nullish() }).optional(),
  service_tier: z.enum(['auto', 'standard_only']).optional(),
  stop_sequences: z.array(z.string()).optional(),
  temperature: z.number().optional(),
  top_p: z.number().optional(),
  top_k: z.number().optional(),
  stream: z.literal(false, 'The simulator does not stream. Leave "stream" out').optional(),
  tools: z.never('The simulator does not use tools. Leave "tools" out').optional(),
});

export type MessagesRequest = z.infer<typeof requestSchema>;
export type TextBlock = z.infer<typeof textBlock>;

export function promptBlocks(request: MessagesRequest): TextBlock[] {
  return [...request.system, ...request.messages.flatMap((message) => message.content)];
}

export function userTexts(request: MessagesRequest): string[] {
  return request.messages
    .filter((message) => message.role === 'user')
    .flatMap((message) => message.content.map((block) => block.text));
}

/** Identifies the question. A retry adds a block that explains the failure, and asks the same. */
export function fingerprintOf(request: MessagesRequest): string {
  const system = request.system.map((block) => block.text);
  return digest(system, request.output_config?.format?.schema, userTexts(request)[0]);
}
