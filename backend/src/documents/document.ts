import { z } from 'zod';

/** Positions are UTF-16 offsets into `text`, which is the same on every read of one file. */
export const documentSchema = z.object({
  format: z.enum(['pdf', 'image', 'docx', 'doc', 'rtf', 'odt', 'text', 'mail']),
  text: z.string(),
  ocr: z.boolean().describe('Some of it is a scan, so the text may be misread.'),
  pages: z
    .array(z.object({ number: z.int(), start: z.int(), end: z.int(), ocr: z.boolean() }))
    .describe('Empty for formats that have no fixed pages.'),
  clauses: z.array(z.object({ label: z.string(), start: z.int() })),
  hidden: z.array(z.string()).describe('Text that a reader would not see. It is not in `text`.'),
});

export type Document = z.infer<typeof documentSchema>;

/** What a run stores of a file. */
export const fileSchema = documentSchema.extend({ name: z.string() });

export type ReadFile = z.infer<typeof fileSchema>;
