import { z } from 'zod';
import {
  type Clock,
  type Database,
  type JsonObject,
  type Queryable,
  selectRows,
} from '../support/index.ts';

interface Happening {
  /** Who did it. Null for the command line. */
  personId: string | null;
  action: string;
  details?: JsonObject;
}

export interface AccessParts {
  database: Database;
  clock: Clock;
  masterKey: Buffer;
  audit: {
    recordIn(transaction: Queryable, ...all: (Happening & { clientId: number })[]): Promise<void>;
  };
}

/** One account opens all of a person's clients, so each of them learns what happens to it. */
export async function recordOnAccount(
  { audit }: AccessParts,
  transaction: Queryable,
  accountId: string,
  happening: Omit<Happening, 'personId'> & Partial<Happening>,
): Promise<void> {
  const clients = await selectRows(transaction, z.object({ clientId: z.number() }), {
    text: 'select distinct client_id from memberships where person_id = $1',
    values: [accountId],
  });
  const entries = clients.map((client) => ({ ...client, personId: accountId, ...happening }));
  await audit.recordIn(transaction, ...entries);
}
