import { z } from 'zod';
import type { RunFilter } from '../ledger/index.ts';
import { type Queryable, SECOND, selectRows } from '../support/index.ts';

/** Too little time to have read anything. */
export const HASTY_MS = 5 * SECOND;

const reviewerRow = z.object({
  processId: z.number(),
  name: z.string(),
  decisions: z.number(),
  /** Changed or rejected the model's answer. */
  overrides: z.number(),
  medianMs: z.number(),
  hasty: z.number(),
});
export type ReviewerRecord = z.infer<typeof reviewerRow>;

/** Every signature counts, whether or not it was the last. Tasks differ, so each has its own row. */
export function reviewerRecords(
  database: Queryable,
  { processIds, mode, since }: RunFilter,
): Promise<ReviewerRecord[]> {
  return selectRows(database, reviewerRow, {
    text: `select process_id, people.name, count(*)::integer as decisions,
             count(*) filter (where verdict <> 'approved')::integer as overrides,
             round(percentile_cont(0.5) within group (order by review_ms)) as median_ms,
             count(*) filter (where review_ms < $4)::integer as hasty
           from decisions
           join sign_offs on sign_offs.id = sign_off_id
           join people on people.id = decisions.person_id
           where process_id = any($1) and mode = $2 and ($3::timestamptz is null or decided_at >= $3)
           group by process_id, people.id
           order by process_id, people.name, people.id`,
    values: [processIds, mode, since, HASTY_MS],
  });
}
