import { z } from 'zod';
import { secret, url } from './connection-schema.ts';

/** AWS's regions in member states. London and Zurich are named eu-, and are not among them. */
const EU_REGIONS = [
  'eu-central-1',
  'eu-north-1',
  'eu-south-1',
  'eu-south-2',
  'eu-west-1',
  'eu-west-3',
] as const;

const terms = {
  retention: z
    .union([z.literal('zero'), z.strictObject({ days: z.int().min(1) })], {
      error: 'Write zero, or a period such as { days: 30 }.',
    })
    .optional()
    .describe('How long the provider keeps prompts and answers, under your agreement with it.'),
  // Node gives up on a silent request at 300 s.
  timeout_seconds: z.number().positive().max(280).default(120),
};

const concurrency = z.int().min(1).max(1000).describe('Calls at once, per backend.');
const rate = z.number().nonnegative().describe('US dollars per million tokens.');

const claudeApi = z.strictObject({
  kind: z.literal('anthropic'),
  url: url.default('https://api.anthropic.com'),
  secret,
  region: z
    .enum(['us', 'global'], {
      error:
        'The Claude API runs only in us or global. For the EU use kind: bedrock, and for the UK kind: local.',
    })
    .optional()
    .describe('Where inference must run.'),
  concurrency: concurrency.default(32),
  ...terms,
});

const bedrock = z.strictObject({
  kind: z.literal('bedrock'),
  region: z.enum(EU_REGIONS, {
    error: `Relay uses Bedrock only in the EU: ${EU_REGIONS.join(', ')}. For the UK use kind: local.`,
  }),
  url: url.optional(),
  secret: secret.describe('Names the secret access key, or with no access_key_id an API key.'),
  access_key_id: secret.optional(),
  concurrency: concurrency.default(32),
  ...terms,
});

const local = z.strictObject({
  kind: z.literal('local'),
  url: url.describe('Of an OpenAI-compatible server, up to and including /v1.'),
  secret: secret.optional(),
  context_tokens: z.int().min(1024).describe('The context that the server gives each request.'),
  price: z.union([z.literal('free'), z.strictObject({ input: rate, output: rate })], {
    error: 'Write free, or US dollars per million tokens, such as { input: 0.2, output: 0.8 }.',
  }),
  concurrency: concurrency.default(1),
  ...terms,
});

export const providerSchema = z.discriminatedUnion('kind', [claudeApi, bedrock, local]);

export type Provider = z.infer<typeof providerSchema>;
export type ProviderOf<Kind extends Provider['kind']> = Extract<Provider, { kind: Kind }>;

/** Where a step's text was meant to go when its version was applied. */
export const pinSchema = z.object({
  provider: z.string(),
  kind: z.string(),
  region: z.string().nullable(),
});
export type Pin = z.infer<typeof pinSchema>;

export function pinTo(name: string, provider: Provider): Pin {
  const region = provider.kind === 'local' ? undefined : provider.region;
  return { provider: name, kind: provider.kind, region: region ?? null };
}
