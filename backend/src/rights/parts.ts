import type { Audit, Audited } from '../audit/index.ts';
import type { Ledger, Run } from '../ledger/index.ts';
import { type Clock, type Database, type JsonObject, problem } from '../support/index.ts';

export interface RightsParts {
  database: Database;
  ledger: Ledger;
  audit: Audit;
  clock: Clock;
}

/** Whoever is acting for the person: their id, or null for the command line. */
export type Actor = string | null;

export function entryFor(run: Run, personId: Actor, action: string, details?: JsonObject): Audited {
  return { clientId: run.client.id, runId: run.record.id, personId, action, details };
}

export const NOT_ABOUT_A_PERSON = problem(
  'not_about_person',
  'This run’s process is not marked as deciding about a person.',
  'The run’s page shows what happened. Set about_person in the process if it does decide about someone.',
);

export const CONTENT_REMOVED = problem(
  'content_removed',
  'This run’s content was erased, or deleted at the end of its retention.',
  'The run’s page still shows who decided and when.',
);
