import { z } from 'zod';
import {
  type Database,
  type Queryable,
  inTransaction,
  selectOne,
  selectRow,
  selectRows,
} from '../support/index.ts';
import { EMPTY_CHAIN, type Head, entrySchema, hashEntry, headSchema, sealHead } from './entry.ts';

const ENTRIES_AT_ONCE = 5000;

export interface Verification extends Head {
  /** What is wrong, if anything is. */
  fault?: string;
}

/** Checks a client's chain from its start, and that it agrees with the decisions on record. */
export function verifyChain(database: Database, masterKey: Buffer, clientId: number) {
  return inTransaction(database, async (transaction): Promise<Verification> => {
    await transaction.query('set transaction isolation level repeatable read, read only');
    const walked = await walk(transaction, masterKey, clientId);
    if (walked.fault) return walked;

    const head = await selectRow(transaction, headSchema, {
      text: 'select * from audit_heads where client_id = $1',
      values: [clientId],
    });
    const endsRight = head ? head.seal === sealHead(masterKey, clientId, walked) : !walked.position;
    if (!endsRight) return { ...walked, fault: `Entries after ${walked.position} are missing.` };

    const unmatched = await countUnmatchedDecisions(transaction, clientId);
    if (unmatched === 0) return walked;
    return { ...walked, fault: `Decisions that differ from the log: ${unmatched}.` };
  });
}

async function walk(
  database: Queryable,
  masterKey: Buffer,
  clientId: number,
): Promise<Verification> {
  let head = EMPTY_CHAIN;
  for (;;) {
    const entries = await selectRows(database, entrySchema, {
      text: `select * from audit_entries where client_id = $1 and position > $2
             order by position limit ${ENTRIES_AT_ONCE}`,
      values: [clientId, head.position],
    });
    for (const entry of entries) {
      if (entry.hash !== hashEntry(masterKey, head.hash, entry)) {
        return { ...head, fault: `Entry ${head.position + 1} was changed or removed.` };
      }
      head = { position: entry.position, hash: entry.hash };
    }
    if (entries.length < ENTRIES_AT_ONCE) return head;
  }
}

async function countUnmatchedDecisions(database: Queryable, clientId: number): Promise<number> {
  const { count } = await selectOne(database, z.object({ count: z.number() }), {
    text: `select count(*)::integer
           from (select decisions.id::text, person_id, verdict, run_id from decisions
                 join sign_offs on sign_offs.id = sign_off_id
                 join processes on processes.id = process_id where client_id = $1) recorded
           full join (select details->>'decision' as id, person_id, details->>'verdict' as verdict, run_id
                      from audit_entries where client_id = $1 and action = 'sign_off.decided') logged
             using (id, person_id, verdict, run_id)
           where recorded.id is null or logged.id is null`,
    values: [clientId],
  });
  return count;
}
