import { z } from 'zod';

/** A place in the text of an input field, in UTF-16 offsets. It is what is kept of a quote. */
export const passageSchema = z.object(
  { of: z.string(), start: z.int().nonnegative(), end: z.int().positive() },
  { error: 'a passage that is in the source, word for word' },
);
export type Passage = z.infer<typeof passageSchema>;

export function asPassage(value: unknown): Passage | undefined {
  return value ? passageSchema.safeParse(value).data : undefined;
}
