import { z } from 'zod';
import { type Queryable, selectRows } from '../support/index.ts';
import { entrySchema } from './entry.ts';

const MOST_SHOWN = 200;

/** The latest entries about a run, each with its person's name. */
export function auditEntriesOf(database: Queryable, runId: string) {
  return selectRows(database, entrySchema.extend({ name: z.string().nullable() }), {
    text: `select audit_entries.*, (select name from people where id = person_id)
           from audit_entries where run_id = $1 order by position desc limit ${MOST_SHOWN}`,
    values: [runId],
  });
}
