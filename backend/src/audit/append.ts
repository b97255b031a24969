import {
  type Clock,
  type Database,
  type JsonObject,
  type Queryable,
  asRecordset,
  inTransaction,
  selectOne,
} from '../support/index.ts';
import { EMPTY_CHAIN, type Head, hashEntry, headSchema, sealHead } from './entry.ts';

export interface Audited {
  clientId: number;
  /** Null for the command line. */
  personId: string | null;
  /** `subject.verb`, such as `run.replayed`. */
  action: string;
  runId?: string;
  /** Ids and closed-set values, never content: an entry cannot be erased. */
  details?: JsonObject;
}

export type Audit = ReturnType<typeof createAudit>;

export function createAudit(parts: { database: Database; masterKey: Buffer; clock: Clock }) {
  const { database, masterKey, clock } = parts;

  /** Call it last in the transaction of what it records: it locks the chain until commit. */
  async function recordIn(transaction: Queryable, ...happenings: Audited[]): Promise<void> {
    const chains = [...Map.groupBy(happenings, ({ clientId }) => clientId)];
    for (const [clientId, chain] of chains.sort(([a], [b]) => a - b)) {
      let head: Head = await selectOne(transaction, headSchema, {
        name: 'lock audit chain',
        text: `insert into audit_heads values ($1, 0, '', $2)
               on conflict (client_id) do update set client_id = $1 returning *`,
        values: [clientId, sealHead(masterKey, clientId, EMPTY_CHAIN)],
      });
      const at = clock();
      const entries = chain.map(({ runId = null, details = {}, ...happening }) => {
        const entry = { ...happening, runId, details, at, position: head.position + 1 };
        head = { position: entry.position, hash: hashEntry(masterKey, head.hash, entry) };
        return { ...entry, hash: head.hash };
      });
      await transaction.query({
        name: 'append audit entries',
        text: `with added as (
                 insert into audit_entries select * from json_populate_recordset(null::audit_entries, $1)
               )
               update audit_heads set position = $3, hash = $4, seal = $5 where client_id = $2`,
        values: [
          asRecordset(entries),
          clientId,
          head.position,
          head.hash,
          sealHead(masterKey, clientId, head),
        ],
      });
    }
  }

  async function record(...happenings: Audited[]): Promise<void> {
    if (happenings.length === 0) return;
    await inTransaction(database, (transaction) => recordIn(transaction, ...happenings));
  }

  return { record, recordIn };
}
