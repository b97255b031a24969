import { z } from 'zod';
import {
  type JsonObject,
  type Queryable,
  jsonObjectSchema,
  selectRow,
  selectRows,
} from '../support/index.ts';
import { unsealSlot } from './content.ts';
import { aiCall, eventTypeSchema, externalWrite, signOff } from './records.ts';
import type { Run } from './run.ts';

// The parts of a run that no step needs, and that are loaded only for a person.

export function callsOf(database: Queryable, { record }: Run) {
  return selectRows(database, aiCall, {
    text: 'select * from ai_calls where run_id = $1 order by started_at, attempt',
    values: [record.id],
  });
}

/** Of every generation, oldest first. */
export function writesOf(database: Queryable, { record }: Run) {
  return selectRows(database, externalWrite, {
    text: 'select * from external_writes where run_id = $1 order by generation, started_at',
    values: [record.id],
  });
}

/** Of every generation, oldest first. A contest has the name of whoever recorded it. */
export function signOffsOf(database: Queryable, { record }: Run) {
  return selectRows(database, signOff.extend({ recordedBy: z.string().nullable() }), {
    text: `select sign_offs.*, (select verdict from decisions where id = decision_id),
             (select name from people where id = contested_by) as recorded_by
           from sign_offs where run_id = $1 order by generation, requested_at`,
    values: [record.id],
  });
}

/** Every slot, with those that are never loaded with the run. */
export async function allContentOf(database: Queryable, { client, record }: Run) {
  const rows = await selectRows(
    database,
    z.object({ slot: z.string(), sealed: z.instanceof(Buffer) }),
    { text: 'select * from contents where run_id = $1 order by slot', values: [record.id] },
  );
  return Object.fromEntries(
    rows.map(({ slot, sealed }) => {
      const plain = unsealSlot(client.keys, record.id, slot, sealed).toString();
      return [slot, jsonObjectSchema.parse(JSON.parse(plain))];
    }),
  );
}

const eventRow = z.object({
  type: eventTypeSchema,
  createdAt: z.date(),
  deliveredAt: z.date().nullable(),
});

export function eventsOf(database: Queryable, { record }: Run) {
  return selectRows(database, eventRow, {
    text: 'select * from events where run_id = $1 order by id desc limit 100',
    values: [record.id],
  });
}

/** What Intake could not read, as it arrived. */
export async function originalOf(database: Queryable, run: Run): Promise<JsonObject | undefined> {
  const row = await selectRow(database, z.object({ sealed: z.string() }), {
    text: `select encode(sealed, 'base64') as sealed from contents where run_id = $1 and slot = 'original'`,
    values: [run.record.id],
  });
  return row && run.content.withSealed('original', row.sealed).get('original');
}
