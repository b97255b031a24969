import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, addContentKey, destroyContentKey } from '../clients/index.ts';
import { resealContent } from '../ledger/index.ts';
import { inTransaction, isBrokenReference, rewrapRootKey } from '../support/index.ts';
import type { OperationParts } from './parts.ts';

type KeyParts = OperationParts & { masterKey: Buffer };

const PAUSE_BETWEEN_PASSES = 200;

/**
 * Gives a client a new content key, moves all its content to it, and destroys the old one. If an
 * earlier rotation was cut short, this finishes that one instead.
 */
export async function rotateContentKey(parts: KeyParts, client: Client) {
  const { database, directory, audit, masterKey } = parts;
  const entry = { clientId: client.id, personId: null };
  const isNew = await inTransaction(database, async (transaction) => {
    const added = await addContentKey(transaction, masterKey, client, 2);
    if (added) await audit.recordIn(transaction, { ...entry, action: 'content_key.added' });
    return added;
  });

  const { keys } = await directory.latest(client);
  let runs = 0;
  while (keys.retiring) {
    runs += await resealContent(database, keys, keys.retiring.id);
    if (await destroyIfUnused(parts, client, keys.retiring.id)) break;
    await sleep(PAUSE_BETWEEN_PASSES);
  }
  return { runs, resumed: !isNew };
}

/** A request that began before the rotation may have stored more under the old key. */
async function destroyIfUnused({ database, audit }: KeyParts, client: Client, keyId: number) {
  const entry = { clientId: client.id, personId: null, action: 'content_key.destroyed' };
  try {
    await inTransaction(database, async (transaction) => {
      if (await destroyContentKey(transaction, keyId)) await audit.recordIn(transaction, entry);
    });
    return true;
  } catch (error) {
    if (isBrokenReference(error)) return false;
    throw error;
  }
}

/** Nothing else is encrypted again, and running backends are not disturbed. */
export async function changeMasterSecret(parts: KeyParts, secret: string): Promise<void> {
  const { database, directory, audit, masterKey } = parts;
  const entries = (await directory.all()).map(({ id: clientId }) => {
    return { clientId, personId: null, action: 'master_key.changed' };
  });
  await inTransaction(database, async (transaction) => {
    await rewrapRootKey(transaction, masterKey, secret);
    await audit.recordIn(transaction, ...entries);
  });
}
