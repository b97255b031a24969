import { z } from 'zod';
import { documentSchema } from '../document.ts';
import { mailSchema } from '../mail.ts';

// What a reader process sends back.

export const mailReply = z.object({
  key: z.string(),
  kind: z.enum(['ordinary', 'auto_reply', 'bounce']),
  mail: mailSchema,
  files: z.array(
    z.object({ name: z.string(), mimeType: z.string(), content: z.instanceof(Uint8Array) }),
  ),
});

/** The file needs OCR, which has readers and a time limit of its own. */
const scanReply = z.object({ scannedPages: z.int(), pixels: z.number().optional() });
export type NeedsOcr = z.infer<typeof scanReply>;

export const fileReply = z.union([documentSchema, mailReply, scanReply]);
