import { z } from 'zod';
import { labelSchema, nameSchema } from './field.ts';
import { notifySchema } from './notify-schema.ts';

const secret = nameSchema.describe('The name of a secret, never the secret itself.');
const url = z.string().describe('An address. It may start with a variable, such as ${CRM_URL}.');

const providerSchema = z.strictObject({
  kind: z.literal('anthropic'),
  url: url.default('https://api.anthropic.com'),
  secret,
  region: z.enum(['us', 'global']).optional().describe('Where inference must run.'),
  concurrency: z.int().min(1).max(1000).default(32).describe('Calls at once, per backend.'),
  // Node gives up on a silent request at 300 s.
  timeout_seconds: z.number().positive().max(280).default(120),
});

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

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en-GB', { timeZone }));
  } catch {
    return false;
  }
}

export const policySchema = z.strictObject({
  client: z
    .string()
    .max(40)
    .regex(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/, 'Use lower-case letters, digits and hyphens.'),
  name: labelSchema,
  time_zone: z
    .string()
    .refine(isTimeZone, 'Give the name of a time zone, such as Europe/London.')
    .default('Europe/London'),
  opt_out: z
    .array(z.enum(['redaction', 'signoff_before_write']))
    .default([])
    .describe('Safeguards that this client does without.'),
  retention_days: z.int().min(1).max(3660).default(90).describe('Counted from the end of a run.'),
  require_totp: z.boolean().default(false).describe('People must use an authenticator app.'),
  notify: notifySchema.prefault({}),
  providers: z.record(nameSchema, providerSchema).default({}),
  targets: z
    .record(nameSchema, z.discriminatedUnion('kind', [httpTarget, canvasTarget]))
    .default({}),
});

export type Policy = z.infer<typeof policySchema>;
export type Provider = z.infer<typeof providerSchema>;
export type HttpTarget = z.infer<typeof httpTarget>;
export type CanvasTarget = z.infer<typeof canvasTarget>;
export type Target = HttpTarget | CanvasTarget;
export type Format = z.infer<typeof formatSchema>;
