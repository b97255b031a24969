import { z } from 'zod';
import type { Client, Field } from '../clients/index.ts';
import { type Applicant, UNSAID } from '../fairness/index.ts';
import { unsealSlot } from '../ledger/index.ts';
import { type Json, type Queryable, jsonObjectSchema, selectRows } from '../support/index.ts';

const RUNS_AT_ONCE = 2000;
const sealedRow = z.object({ runId: z.string(), sealed: z.instanceof(Buffer) });

/** The only reader of monitoring answers for reports. They are never loaded with a run. */
export async function traitsOf(
  database: Queryable,
  client: Client,
  fields: Field[],
  runIds: string[],
): Promise<Map<string, Applicant['traits']>> {
  const traits = new Map<string, Applicant['traits']>();
  for (let start = 0; start < runIds.length; start += RUNS_AT_ONCE) {
    const ids = runIds.slice(start, start + RUNS_AT_ONCE);
    const rows = await selectRows(database, sealedRow, {
      text: `select run_id, sealed from contents where run_id = any($1) and slot = 'monitoring'`,
      values: [ids],
    });
    const sealed = new Map(rows.map((row) => [row.runId, row.sealed]));
    for (const id of ids) {
      const stored = sealed.get(id);
      const plain = stored ? unsealSlot(client.keys, id, 'monitoring', stored).toString() : '{}';
      const answers = jsonObjectSchema.parse(JSON.parse(plain));
      traits.set(id, Object.fromEntries(fields.map(({ name }) => [name, groupOf(answers[name])])));
    }
  }
  return traits;
}

/** Spellings that differ only in letter case or spacing are one group. */
function groupOf(answer: Json | undefined): string | null {
  if (typeof answer === 'boolean') return answer ? 'yes' : 'no';
  if (answer === undefined || typeof answer === 'object') return null;
  const group = String(answer)
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+/g, ' ');
  return UNSAID.test(group) ? null : group;
}
