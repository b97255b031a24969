import { z } from 'zod';

export const mailKindSchema = z.enum([
  'order',
  'quote',
  'complaint',
  'unsure',
  'injection',
  'spam',
  'auto_reply',
  'bounce',
]);

export const mailSchema = z.object({
  reference: z.string(),
  messageId: z.string(),
  kind: mailKindSchema,
  /** The RFC 822 message. */
  raw: z.string(),
});

export type MailKind = z.infer<typeof mailKindSchema>;
export type Mail = z.infer<typeof mailSchema>;
