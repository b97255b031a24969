import { z } from 'zod';
import { roleSchema } from '../access/index.ts';
import { nameSchema } from './field.ts';

const audience = z
  .array(
    z.union([roleSchema, z.email().max(254)], {
      error: 'Give reviewer, operator, viewer or a mail address.',
    }),
  )
  .max(20);

export const notifySchema = z.strictObject({
  mail: z.boolean().default(true).describe('Send mail, if the backend has a mail server.'),
  webhook: z
    .strictObject({
      secret: nameSchema.describe('The name of the secret that holds the webhook’s address.'),
    })
    .optional()
    .describe('A Slack-compatible incoming webhook. It is sent every notification.'),
  digest_minutes: z
    .int()
    .min(1)
    .max(1440)
    .default(30)
    .describe('The least time between two notifications of one kind.'),
  escalate_to: audience
    .default(['operator'])
    .describe('Who hears of an overdue sign-off besides the reviewers: roles or mail addresses.'),
  announce_to: audience
    .default(['operator', 'viewer'])
    .describe('Who hears that a write with announce has landed: roles or mail addresses.'),
});
