import { v7 as newId, validate as isUuid } from 'uuid';
import { z } from 'zod';
import {
  type Queryable,
  RelayError,
  digest,
  newToken,
  selectRows,
  shareStatement,
} from '../support/index.ts';

/** No scope lets a key decide a sign-off or open a page. */
export const scopeSchema = z.enum(['intake', 'steps', 'events']);
export type Scope = z.infer<typeof scopeSchema>;

interface NewKey {
  clientId: number;
  label: string;
  scopes: Scope[];
}

/** The secret is shown once. It is 256 random bits, so a fast hash is enough. */
export async function createApiKey(database: Queryable, key: NewKey, now: Date) {
  const [id, secret] = [newId(), `rly_${newToken()}`];
  await database.query('insert into api_keys values ($1, $2, $3, $4, $5, $6)', [
    id,
    key.clientId,
    key.label,
    digest(secret),
    key.scopes,
    now,
  ]);
  return { id, secret };
}

const listedKey = z.object({
  id: z.string(),
  label: z.string(),
  scopes: z.array(scopeSchema),
  createdAt: z.date(),
  revokedAt: z.date().nullable(),
});

export function listApiKeys(database: Queryable, clientId: number) {
  return selectRows(database, listedKey, {
    text: 'select * from api_keys where client_id = $1 order by created_at',
    values: [clientId],
  });
}

export async function revokeApiKey(database: Queryable, id: string, now: Date): Promise<void> {
  const revoke = 'update api_keys set revoked_at = coalesce(revoked_at, $2) where id = $1';
  if (isUuid(id) && (await database.query(revoke, [id, now])).rowCount) return;
  throw new RelayError('unknown_key', 'There is no such key.', 'Take its id from relay keys list.');
}

const keyHolder = z.object({
  secretHash: z.string(),
  scopes: z.array(scopeSchema),
  id: z.number(),
  revision: z.number(),
});

/** Asks the database every time, so that a revocation or an `apply` holds from the next request. */
export function createKeyChecker(database: Queryable) {
  const find = shareStatement(
    (ask: { ticket: string; secretHash: string }) => ask.ticket,
    async (asks) => {
      const rows = await selectRows(database, keyHolder, {
        name: 'find api keys',
        text: `select secret_hash, scopes, clients.id, revision
               from api_keys join clients on clients.id = client_id
               where secret_hash = any($1) and revoked_at is null`,
        values: [[...new Set(asks.map(({ secretHash }) => secretHash))]],
      });
      const holders = new Map(rows.map((row) => [row.secretHash, row]));
      return new Map(asks.map(({ ticket, secretHash }) => [ticket, holders.get(secretHash)]));
    },
  );
  // Each request has a ticket of its own, since requests with one key should share a statement.
  let tickets = 0;
  return (secret: string) => find({ ticket: String(tickets++), secretHash: digest(secret) });
}
