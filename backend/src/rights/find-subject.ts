import type { Client } from '../clients/index.ts';
import { type Run, asIdentifier, identifiersIn, inputOf, runsWithTerm } from '../ledger/index.ts';
import { RelayError } from '../support/index.ts';
import type { RightsParts } from './parts.ts';

export const MOST_RUNS = 2000;

/** A person's runs that still have content, live and test, oldest first. A run's id finds that run. */
export async function findSubjectRuns(
  { database, ledger }: Pick<RightsParts, 'database' | 'ledger'>,
  client: Client,
  typed: string,
): Promise<Run[]> {
  const identifier = asIdentifier(typed);
  const found = await runsWithTerm(database, client, identifier, MOST_RUNS + 1);
  if (found.length > MOST_RUNS) {
    throw new RelayError(
      'too_many_runs',
      `More than ${MOST_RUNS.toLocaleString('en-GB')} runs have this identifier.`,
      'Check that it is one person’s and not a shared sender’s, or give each run’s id instead.',
    );
  }
  const runs = await Promise.all(found.map(({ id }) => ledger.load(client, id)));
  // The index also has keys and words from subject lines, which say nothing of whose a run is.
  return runs.filter(
    (run) =>
      run.record.id === identifier ||
      identifiersIn(run.version, inputOf(run) ?? {}).includes(identifier),
  );
}
