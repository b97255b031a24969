import { z } from 'zod';
import { type Run, type SignOff, verdictSchema } from '../ledger/index.ts';
import { type Queryable, jsonObjectSchema, selectRows } from '../support/index.ts';

const decisionRow = z.object({
  id: z.string(),
  personId: z.string(),
  name: z.string(),
  verdict: verdictSchema,
  valueHash: z.string(),
  reviewMs: z.number(),
  decidedAt: z.date(),
});
const decisionContent = z.object({ value: jsonObjectSchema.nullable(), reason: z.string() });

export type RecordedDecision = Awaited<ReturnType<typeof decisionsOn>>[number];

/** In order. Each has its value and reason, unless retention has removed them. */
export async function decisionsOn(database: Queryable, run: Run, signOff: SignOff) {
  const rows = await selectRows(database, decisionRow, {
    name: 'decisions on sign-off',
    text: `select decisions.*, name from decisions join people on people.id = person_id
           where sign_off_id = $1 order by position`,
    values: [signOff.id],
  });
  return rows.map((row) => ({
    ...row,
    content: decisionContent.safeParse(run.content.get(`decision:${row.id}`)).data,
  }));
}

/** Stands for all that can change under an open review page. The answer itself never does. */
export function reviewStamp(run: Run, decisions: RecordedDecision[]): string {
  return `${run.version.number}.${decisions.length}`;
}
