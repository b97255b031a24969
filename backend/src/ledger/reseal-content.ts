import { NIL } from 'uuid';
import { z } from 'zod';
import type { ClientKeys } from '../clients/index.ts';
import {
  type Database,
  type Queryable,
  asRecordset,
  inTransaction,
  selectRows,
} from '../support/index.ts';
import { sealSlot, unsealSlot } from './content.ts';

const RUNS_AT_ONCE = 200;
const BYTES_AT_ONCE = 16 * 1024 * 1024;

const NEXT_RUNS = `
  select id from (
    select id, sum(bytes) over (order by id) - bytes as bytes_before from (
      select run_id as id, sum(octet_length(sealed)) as bytes from contents
      where key_id = $1 and run_id > $2 group by run_id order by run_id limit ${RUNS_AT_ONCE}) sized
  ) counted
  where bytes_before < ${BYTES_AT_ONCE} order by id`;

// A new revision makes a backend that holds the run read it again, and the new key with it.
// A run that is being changed is left for the next pass, so that this never joins a deadlock.
const TAKE_RUNS = `
  update runs set revision = revision + 1
  where id = any(array(select id from runs where id = any($1) for no key update skip locked))
  returning id`;

const withId = z.object({ id: z.string() });
const sealedRow = z.object({ runId: z.string(), slot: z.string(), sealed: z.instanceof(Buffer) });

/** One pass that moves content from a retiring key to the current one. Gives the number of runs. */
export async function resealContent(
  database: Database,
  keys: ClientKeys,
  retiringId: number,
): Promise<number> {
  let moved = 0;
  let after: string = NIL;
  for (;;) {
    const next = await selectRows(database, withId, {
      text: NEXT_RUNS,
      values: [retiringId, after],
    });
    const last = next.at(-1);
    if (!last) return moved;
    const ids = next.map(({ id }) => id);
    moved += await inTransaction(database, (each) => resealRuns(each, keys, retiringId, ids));
    after = last.id;
  }
}

async function resealRuns(
  transaction: Queryable,
  keys: ClientKeys,
  retiringId: number,
  ids: string[],
): Promise<number> {
  const taken = await selectRows(transaction, withId, { text: TAKE_RUNS, values: [ids] });
  const rows = await selectRows(transaction, sealedRow, {
    text: 'select * from contents where run_id = any($1) and key_id = $2',
    values: [taken.map(({ id }) => id), retiringId],
  });
  const resealed = rows.map(({ runId, slot, sealed }) =>
    sealSlot(keys, runId, slot, unsealSlot(keys, runId, slot, sealed)),
  );
  await transaction.query(
    `update contents set sealed = decode(next.sealed, 'base64'), key_id = next.key_id
     from json_to_recordset($1) as next (run_id uuid, slot text, sealed text, key_id integer)
     where contents.run_id = any($2) and (contents.run_id, contents.slot) = (next.run_id, next.slot)`,
    [asRecordset(resealed), ids],
  );
  return new Set(rows.map(({ runId }) => runId)).size;
}
