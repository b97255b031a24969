import type { Client } from '../clients/index.ts';
import { type Hold, deleteHold, insertHold } from '../ledger/index.ts';
import { inTransaction } from '../support/index.ts';
import type { OperationParts, Operator } from './parts.ts';

/** Keeps the content of one run, or of all of a client's runs, until it is released. */
export async function placeHold(
  { database, ledger, audit, clock }: OperationParts,
  { client, run, reason }: { client: Client; run?: string; reason: string },
  personId: Operator,
): Promise<Hold> {
  const runId = run === undefined ? null : (await ledger.load(client, run)).record.id;
  return inTransaction(database, async (transaction) => {
    const hold = await insertHold(transaction, client, { runId, reason, placedAt: clock() });
    await audit.recordIn(transaction, entryFor('hold.placed', client, hold, personId));
    return hold;
  });
}

export function releaseHold(
  { database, audit }: OperationParts,
  { client, id }: { client: Client; id: string },
  personId: Operator,
): Promise<void> {
  return inTransaction(database, async (transaction) => {
    const hold = await deleteHold(transaction, client, id);
    await audit.recordIn(transaction, entryFor('hold.released', client, hold, personId));
  });
}

function entryFor(
  action: string,
  client: Client,
  { id, runId }: Pick<Hold, 'id' | 'runId'>,
  personId: Operator,
) {
  return {
    clientId: client.id,
    personId,
    action,
    runId: runId ?? undefined,
    details: { hold: id },
  };
}
