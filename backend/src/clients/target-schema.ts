import { z } from 'zod';
import { secret, url } from './connection-schema.ts';
import { labelSchema } from './field.ts';

export const formatSchema = z.strictObject({
  as: z
    .enum(['line', 'text', 'html', 'cell', 'email', 'exact'])
    .describe('How the target uses the field, which decides how values are escaped.'),
  max: z.int().min(1).max(1_000_000).default(255).describe('The most characters that it takes.'),
});

const targetBasics = {
  label: labelSchema.optional(),
  fields: z.record(z.string(), formatSchema).describe('Each body field that values may go into.'),
};

const httpTarget = z.strictObject({
  kind: z.literal('http'),
  url,
  method: z.enum(['POST', 'PUT', 'PATCH']).default('POST'),
  auth: z.strictObject({ bearer: secret }).optional(),
  once: z
    .discriminatedUnion('by', [
      z.strictObject({ by: z.literal('nothing') }),
      z.strictObject({
        by: z.literal('idempotency_key'),
        lifetime_hours: z.number().positive().describe('How long the target remembers a key.'),
        header: z
          .string()
          .regex(/^[\w-]+$/, 'Give the name of an HTTP header.')
          .default('Idempotency-Key'),
      }),
    ])
    .default({ by: 'nothing' })
    .describe('What the target offers against duplicates.'),
  id_from: z.string().default('id').describe('Where the new record’s id is in the reply.'),
  concurrency: z.int().min(1).max(1000).default(16).describe('Requests at once, per backend.'),
  timeout_seconds: z.number().positive().max(280).default(30),
  ...targetBasics,
});

const canvasTarget = z.strictObject({
  kind: z.literal('canvas').describe('Written by an n8n node, between Claim and Confirm.'),
  confirm_within_seconds: z.number().positive().max(86_400).default(600),
  ...targetBasics,
});

export const targetSchema = z.discriminatedUnion('kind', [httpTarget, canvasTarget]);

export type HttpTarget = z.infer<typeof httpTarget>;
export type CanvasTarget = z.infer<typeof canvasTarget>;
export type Target = HttpTarget | CanvasTarget;
export type Format = z.infer<typeof formatSchema>;
