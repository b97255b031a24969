import { type Client, deleteSuppressions, insertSuppressions } from '../clients/index.ts';
import { inTransaction } from '../support/index.ts';
import type { OversightParts } from './parts.ts';

export interface ListChange {
  client: Client;
  action: 'added' | 'removed';
  addresses: readonly string[];
}

/** Gives how many entries changed. The audit log has that number, and no address. */
export function changeSuppressions(
  { database, audit, clock }: OversightParts,
  { client, action, addresses }: ListChange,
  personId: string | null,
): Promise<number> {
  return inTransaction(database, async (transaction) => {
    const count = await (action === 'added'
      ? insertSuppressions(transaction, client, addresses, clock())
      : deleteSuppressions(transaction, client, addresses));
    const happening = { clientId: client.id, personId, details: { count } };
    await audit.recordIn(transaction, { ...happening, action: `suppressions.${action}` });
    return count;
  });
}
