import type { Audit } from '../audit/index.ts';
import type { Directory } from '../clients/index.ts';
import type { Ledger } from '../ledger/index.ts';
import type { Clock, Database } from '../support/index.ts';

/** What an operator's actions work on. Each action is audited in its own transaction. */
export interface OperationParts {
  database: Database;
  directory: Directory;
  ledger: Ledger;
  audit: Audit;
  clock: Clock;
}

/** The operator's id, or null for the command line. */
export type Operator = string | null;
