import { z } from 'zod';
import type { Json } from '../support/index.ts';
import { type Reference, parseReference, referenceSchema } from './reference.ts';

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const oneOrMore = z.union([scalar, z.array(scalar).min(1)]);
const comparison = z.strictObject({
  not: oneOrMore.optional(),
  above: z.number().optional(),
  below: z.number().optional(),
});

export const conditionSchema = z
  .record(
    referenceSchema,
    z.union([oneOrMore, comparison], {
      error: 'Give a value, a list of values, or one of not, above and below.',
    }),
  )
  .describe('Every line must hold.');

export interface Clause {
  reference: Reference;
  is?: Json[];
  not: Json[];
  above?: number;
  below?: number;
}

export function parseCondition(condition: z.infer<typeof conditionSchema>): Clause[] {
  return Object.entries(condition).map(([text, test]) => {
    const reference = parseReference(text);
    if (test === null || typeof test !== 'object' || Array.isArray(test)) {
      return { reference, is: [test].flat(), not: [] };
    }
    return { ...test, reference, not: test.not === undefined ? [] : [test.not].flat() };
  });
}

export function holds({ is, not, above, below }: Clause, value: Json): boolean {
  return (
    (is?.includes(value) ?? true) &&
    !not.includes(value) &&
    (above === undefined || (typeof value === 'number' && value > above)) &&
    (below === undefined || (typeof value === 'number' && value < below))
  );
}
