import { z } from 'zod';
import { deriveKey, keyedHash, newKey, seal, unseal } from './crypto.ts';
import { type Queryable, selectOne } from './database.ts';
import { RelayError } from './errors.ts';

// The rest of Relay knows the root key as `masterKey`. RELAY_MASTER_KEY only unlocks it.

const PLACE = 'root key';
const installation = z.object({ keyCheck: z.string(), rootKey: z.instanceof(Buffer) });

function wrapperFrom(secret: string) {
  const key = deriveKey(Buffer.from(secret), 'master key');
  return { key, check: keyedHash(key, 'key check') };
}

/** Makes it on first use. The row stays locked, so backends that start together take turns. */
export async function openRootKey(transaction: Queryable, secret: string): Promise<Buffer> {
  const { key, check } = wrapperFrom(secret);
  const { keyCheck, rootKey } = await selectOne(transaction, installation, {
    text: `insert into installation (key_check, root_key) values ($1, $2)
           on conflict (singleton) do update set singleton = true returning *`,
    values: [check, seal(key, PLACE, newKey())],
  });
  if (keyCheck === check) return unseal(key, PLACE, rootKey);
  throw new RelayError(
    'wrong_master_key',
    'This database was set up with another master key.',
    'Set RELAY_MASTER_KEY to the key that it was first started with, or was last changed to.',
  );
}

export async function rewrapRootKey(database: Queryable, rootKey: Buffer, secret: string) {
  const { key, check } = wrapperFrom(secret);
  await database.query('update installation set key_check = $1, root_key = $2', [
    check,
    seal(key, PLACE, rootKey),
  ]);
}
