import { RelayError } from '../support/index.ts';

/** Turns any fault into a refusal. The fault itself is dropped, since it may quote the text. */
export function failClosed<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof RelayError) throw error;
    throw new RelayError(
      'redaction_failed',
      `Redaction met a fault of its own (${error instanceof Error ? error.name : 'unknown'}), so nothing was sent.`,
      'Deal with this item by hand, and report the fault without the text.',
    );
  }
}
