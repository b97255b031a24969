import { z } from 'zod';
import { KEEPABLE, PROFILES } from '../redaction/index.ts';
import { labelSchema, nameSchema } from './field.ts';
import { footerSchema } from './message.ts';
import { notifySchema } from './notify-schema.ts';
import { providerSchema } from './provider-schema.ts';
import { sourceSchema } from './source-schema.ts';
import { targetSchema } from './target-schema.ts';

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
  privileged: z
    .boolean()
    .default(false)
    .describe('Documents travel by reference, and neither Relay nor n8n keeps their text.'),
  redaction: z
    .strictObject({
      profile: z
        .enum(PROFILES)
        .optional()
        .describe('By default, person; contract when privileged.'),
      keep: z.array(z.enum(KEEPABLE)).optional().describe('What stays readable.'),
      harmless: z.array(z.string()).max(5000).default([]).describe('The client’s own words.'),
    })
    .prefault({}),
  opt_out: z
    .array(z.enum(['redaction', 'signoff_before_write']))
    .default([])
    .describe('Safeguards that this client does without.'),
  retention_days: z.int().min(1).max(3660).default(90).describe('Counted from the end of a run.'),
  require_totp: z.boolean().default(false).describe('People must use an authenticator app.'),
  message_footer: footerSchema.optional(),
  notify: notifySchema.prefault({}),
  providers: z.record(nameSchema, providerSchema).default({}),
  sources: z.record(nameSchema, sourceSchema).default({}),
  targets: z.record(nameSchema, targetSchema).default({}),
});

export type Policy = z.infer<typeof policySchema>;
