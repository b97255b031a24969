import { failClosed, type Range } from '../redaction/index.ts';
import { RelayError } from '../support/index.ts';
import { assertNameIsGone, readNames } from './names.ts';
import { readLines } from './read-lines.ts';
import { join, originOf, trace } from './traced.ts';

/** About thirty pages. */
const LONGEST_TEXT = 100_000;

export interface Scrubbed {
  /** One statement a line. Nothing in it shows whether or where something was removed. */
  text: string;
  /** Where a range of `text` stands in the original. */
  toOriginal: (range: Range) => Range;
  /** Text that was written to instruct the model, as ranges of the original. */
  instructions: Range[];
}

/** What a model may see of a CV or a cover note. `names` are the applicant's own. */
export function scrub(original: string, { names }: { names: readonly string[] }): Scrubbed {
  if (original.length > LONGEST_TEXT) {
    throw new RelayError(
      'too_large',
      `The application has more than ${LONGEST_TEXT.toLocaleString('en')} characters, so nothing was sent.`,
      'Ask for a shorter one, or assess it by hand.',
    );
  }
  return failClosed(() => {
    const known = readNames(names);
    const { statements, instructions } = readLines(trace(original), known);
    const result = join(statements, '\n');
    assertNameIsGone(result.text, known);
    return { text: result.text, toOriginal: (range) => originOf(result, range), instructions };
  });
}
