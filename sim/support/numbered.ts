export const FIRST_NUMBER = 101;

export interface Batch {
  seed: number;
  count: number;
  /** The number in the first reference, 101 by default. */
  firstNumber?: number;
}

/** Each item follows from the seed and its own number, so a later batch continues an earlier one. */
export function generateNumbered<Item>(
  { seed, count, firstNumber = FIRST_NUMBER }: Batch,
  generate: (seed: number, number: number) => Promise<Item>,
): Promise<Item[]> {
  return Promise.all(Array.from({ length: count }, (_, at) => generate(seed, firstNumber + at)));
}

/** A number that none of the references, such as `ENQ-121`, has reached. */
export function numberAfter(references: string[]): number {
  return references.reduce(
    (next, reference) => Math.max(next, Number(/^[A-Z]+-(\d{1,9})$/.exec(reference)?.[1] ?? 0) + 1),
    FIRST_NUMBER,
  );
}
