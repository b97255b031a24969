import { z } from 'zod';
import { RelayError } from '../support/index.ts';
import type { Given } from './action.ts';

export function parseGiven<Shape extends z.ZodRawShape>(given: Given, shape: Shape) {
  const { data, error } = z.object(shape).safeParse(given);
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => `${String(path[0])}: ${message}.`);
  throw new RelayError('bad_usage', faults.join(' '), 'See the command’s --help.');
}

/** `a, b` as a list of known values. */
export function listOf<Item>(item: z.ZodType<Item>) {
  return z
    .string()
    .transform((text): unknown[] => text.toLowerCase().match(/[^\s,]+/g) ?? [])
    .pipe(z.array(item).min(1));
}
