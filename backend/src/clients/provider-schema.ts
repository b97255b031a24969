import { z } from 'zod';
import { secret, url } from './connection-schema.ts';

export const providerSchema = z.strictObject({
  kind: z.literal('anthropic'),
  url: url.default('https://api.anthropic.com'),
  secret,
  region: z.enum(['us', 'global']).optional().describe('Where inference must run.'),
  concurrency: z.int().min(1).max(1000).default(32).describe('Calls at once, per backend.'),
  // Node gives up on a silent request at 300 s.
  timeout_seconds: z.number().positive().max(280).default(120),
});

export type Provider = z.infer<typeof providerSchema>;
