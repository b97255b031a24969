import { z } from 'zod';
import { type Queryable, keyedHash, selectRows, shareStatement } from '../support/index.ts';
import type { Client } from './directory.ts';

function hashAddress({ keys }: Client, address: string): string {
  return keyedHash(keys.identity, 'suppressed', address.trim().normalize('NFKC').toLowerCase());
}

/** Never cached: an address is suppressed from the moment that it is added. */
export function createSuppressionCheck(database: Queryable) {
  // Each client hashes under its own key, so a hash alone tells two clients' entries apart.
  const find = shareStatement(
    (entry: { clientId: number; hash: string }) => entry.hash,
    async (asked) => {
      const rows = await selectRows(database, z.object({ addressHash: z.string() }), {
        name: 'select suppressions',
        text: `select address_hash from unnest($1::integer[], $2::text[]) asked (client_id, address_hash)
               join suppressions using (client_id, address_hash)`,
        values: [asked.map(({ clientId }) => clientId), asked.map(({ hash }) => hash)],
      });
      return new Map(rows.map(({ addressHash }) => [addressHash, true]));
    },
  );
  return async (client: Client, address: string): Promise<boolean> =>
    (await find({ clientId: client.id, hash: hashAddress(client, address) })) ?? false;
}

/** Gives how many were not on the list before. */
export async function insertSuppressions(
  database: Queryable,
  client: Client,
  addresses: readonly string[],
  now: Date,
): Promise<number> {
  const { rowCount } = await database.query(
    'insert into suppressions select $1, unnest($2::text[]), $3 on conflict do nothing',
    [client.id, addresses.map((address) => hashAddress(client, address)), now],
  );
  return rowCount ?? 0;
}

/** Gives how many were on the list. */
export async function deleteSuppressions(
  database: Queryable,
  client: Client,
  addresses: readonly string[],
): Promise<number> {
  const { rowCount } = await database.query(
    'delete from suppressions where client_id = $1 and address_hash = any($2)',
    [client.id, addresses.map((address) => hashAddress(client, address))],
  );
  return rowCount ?? 0;
}
