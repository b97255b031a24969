import { checkModel } from '../ai/index.ts';
import type { Relay } from '../app.ts';
import { readClientFolder, secretVariablesOf, storeDefinitions } from '../clients/index.ts';
import { inTransaction } from '../support/index.ts';

/** Checks a client's folder and stores what has changed, all of it or none. */
export async function applyFolder(
  relay: Relay,
  folder: string,
  { draft = false, dryRun = false } = {},
) {
  const { database, masterKey, settings, clock } = relay;
  const definitions = await readClientFolder(folder, settings.environment, checkModel);
  const changes = await inTransaction(
    database,
    (transaction) => storeDefinitions(transaction, definitions, { masterKey, draft, now: clock() }),
    dryRun ? 'rollback' : 'commit',
  );
  const { policy } = definitions;
  return { client: policy.client, changes, secrets: secretVariablesOf(policy) };
}
