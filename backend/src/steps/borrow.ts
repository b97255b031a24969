import { type Ledger, type Run, inputOf, originOf } from '../ledger/index.ts';
import type { Sources } from '../sources/index.ts';
import { RelayError, problem } from '../support/index.ts';
import { readSourceItem, textHashOf } from './source-intake.ts';

const PUT_IT_BACK = 'Put the document back as it was and replay the run, or close the run.';
export const DOCUMENT_GONE = problem(
  'document_gone',
  'The document is no longer in the client’s store.',
  PUT_IT_BACK,
);
const CHANGED = problem(
  'document_changed',
  'The document has changed since it was taken in. The new text has a run of its own.',
  PUT_IT_BACK,
);

/**
 * Gives a privileged run its document, in memory only. Offsets mean nothing in any other text, so
 * if the document has gone or changed, the run comes back held instead.
 */
export async function borrowDocument(
  { sources, ledger }: { sources: Sources; ledger: Ledger },
  run: Run,
): Promise<Run> {
  const origin = originOf(run);
  if (!origin?.isBorrowed || run.borrowed || run.record.state === 'set_aside') return run;
  const { client, version } = run;
  const item = await sources.find(client, version.source ?? '', origin.id);
  const read =
    item &&
    (await readSourceItem(version, item).catch((error: unknown) => {
      if (error instanceof RelayError && error.problem.code === 'too_large') return null;
      throw error;
    }));
  if (read && textHashOf(client, version, read) === origin.textHash) {
    return { ...run, borrowed: { ...read.input, ...inputOf(run) } };
  }
  const hold = read === undefined ? DOCUMENT_GONE : CHANGED;
  const isNews = ({ record }: Run) => record.state === 'open' && record.reason?.code !== hold.code;
  return (await ledger.update(run, (latest) => (isNews(latest) ? { hold } : undefined))).run;
}

/** The name of a run's file, looked up for a person who must go and find it. */
export async function documentNameOf(sources: Sources, run: Run): Promise<string | undefined> {
  const origin = originOf(run);
  return origin && (await sources.find(run.client, run.version.source ?? '', origin.id))?.name;
}
