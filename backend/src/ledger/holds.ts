import { v7 as newId, validate as isUuid } from 'uuid';
import { z } from 'zod';
import type { Client } from '../clients/index.ts';
import {
  type Queryable,
  RelayError,
  deriveKey,
  seal,
  selectOne,
  selectRow,
  selectRows,
  unseal,
} from '../support/index.ts';

export interface Hold {
  id: string;
  /** Null for a hold on the whole client. */
  runId: string | null;
  reason: string;
  placedAt: Date;
}

const holdRow = z.object({
  id: z.string(),
  runId: z.string().nullable(),
  sealedReason: z.instanceof(Buffer),
  placedAt: z.date(),
});

// Not the content key, which a rotation destroys.
const reasonKey = ({ keys }: Client) => deriveKey(keys.identity, 'hold reason');

/** A condition for a statement: a hold covers this run of this client. */
export function heldSql(clientId: string, runId: string): string {
  return `(exists (select from legal_holds where client_id = ${clientId} and run_id is null)
        or exists (select from legal_holds where client_id = ${clientId} and run_id = ${runId}))`;
}

/** Placing a hold and deleting content take turns, so nothing goes once a hold is confirmed. */
export async function lockHolds(transaction: Queryable, client: Client): Promise<void> {
  await transaction.query("select pg_advisory_xact_lock(hashtext('holds'), $1)", [client.id]);
}

/** Ask in the transaction that would delete the run's content: the answer stands until it ends. */
export async function isOnHold(
  transaction: Queryable,
  client: Client,
  runId: string,
): Promise<boolean> {
  await lockHolds(transaction, client);
  const { held } = await selectOne(transaction, z.object({ held: z.boolean() }), {
    text: `select ${heldSql('$1', '$2')} as held`,
    values: [client.id, runId],
  });
  return held;
}

export async function insertHold(
  transaction: Queryable,
  client: Client,
  hold: Omit<Hold, 'id'>,
): Promise<Hold> {
  await lockHolds(transaction, client);
  const id = newId();
  const { rowCount } = await transaction.query(
    `insert into legal_holds select $1, $2, $3, $4, $5
     where not exists (select from runs where id = $3 and content_removed_at is not null)`,
    [
      id,
      client.id,
      hold.runId,
      seal(reasonKey(client), id, Buffer.from(hold.reason)),
      hold.placedAt,
    ],
  );
  if (rowCount) return { id, ...hold };
  throw new RelayError(
    'content_removed',
    'This run’s content has already been deleted, so there is nothing to hold.',
    'Its ledger entries are kept anyway. If you need the content, preserve a backup that has it.',
  );
}

export async function holdsOf(database: Queryable, client: Client): Promise<Hold[]> {
  const rows = await selectRows(database, holdRow, {
    text: 'select * from legal_holds where client_id = $1 order by id',
    values: [client.id],
  });
  return rows.map(({ sealedReason, ...hold }) => ({
    ...hold,
    reason: unseal(reasonKey(client), hold.id, sealedReason).toString(),
  }));
}

export async function deleteHold(transaction: Queryable, client: Client, id: string) {
  const deleted = await selectRow(transaction, holdRow.pick({ id: true, runId: true }), {
    text: 'delete from legal_holds where client_id = $1 and id = $2 returning *',
    values: [client.id, isUuid(id) ? id : null],
  });
  if (deleted) return deleted;
  const message = `${client.policy.name} has no such hold in force.`;
  throw new RelayError('unknown_hold', message, 'Take its id from relay hold list.');
}
