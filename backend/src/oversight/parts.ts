import type { Audit } from '../audit/index.ts';
import type { Directory } from '../clients/index.ts';
import type { Ledger } from '../ledger/index.ts';
import type { Clock, Database } from '../support/index.ts';

export interface OversightParts {
  database: Database;
  directory: Directory;
  ledger: Ledger;
  audit: Audit;
  clock: Clock;
}
