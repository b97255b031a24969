import { z } from 'zod';
import { type JsonObject, type Queryable, selectRow, selectRows } from '../support/index.ts';
import { aiCall, eventTypeSchema } from './records.ts';
import type { Run } from './run.ts';

// The parts of a run that no step needs, and that are loaded only for a person.

export function callsOf(database: Queryable, { record }: Run) {
  return selectRows(database, aiCall, {
    text: 'select * from ai_calls where run_id = $1 order by started_at, attempt',
    values: [record.id],
  });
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
