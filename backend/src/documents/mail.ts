import { z } from 'zod';
import { fileSchema } from './document.ts';

/** What a process sees of a mail. Nothing in it differs between two deliveries of one message. */
export const mailSchema = z.object({
  from: z.string().describe('The sender’s address in lower case, or empty.'),
  fromName: z.string().describe('The sender’s display name, or empty.'),
  replyTo: z.string().describe('The Reply-To address, else the sender’s.'),
  subject: z.string(),
  messageId: z.string().describe('With its angle brackets, or empty.'),
  text: z.string().describe('The new text, and any message that it forwards.'),
  history: z.string().describe('The earlier messages that it quotes.'),
  attachments: z.array(z.string()).describe('File names.'),
  documents: z.array(fileSchema).optional().describe('The attachments, if a step reads them.'),
});

export type Mail = z.infer<typeof mailSchema>;

export type MailKind = 'ordinary' | 'auto_reply' | 'bounce';
