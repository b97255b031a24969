import { z } from 'zod';
import type { Client } from '../clients/index.ts';
import { type Queryable, selectOne } from '../support/index.ts';

const counts = z.object({
  runs: z.number(),
  completed: z.number(),
  setAside: z.number(),
  /** Open runs that will go on with nobody's help. */
  moving: z.number(),
  /** Runs with an open sign-off, or that need an operator. */
  awaitingPerson: z.array(z.string()),
  /** Runs in which a person discarded or changed an answer. */
  overruled: z.array(z.string()),
});

/** Where a client's live runs stand. */
export function countRuns(database: Queryable, client: Client) {
  return selectOne(database, counts, {
    text: `select count(*)::integer as runs,
             count(*) filter (where state = 'completed')::integer as completed,
             count(*) filter (where state = 'set_aside')::integer as set_aside,
             count(due_at)::integer as moving,
             coalesce(array_agg(id) filter (where attention is not null or id in (
               select run_id from sign_offs where decision_id is null and withdrawn_at is null)), '{}') as awaiting_person,
             coalesce(array_agg(id) filter (where id in (
               select run_id from sign_offs join decisions on decisions.id = decision_id
               where verdict <> 'approved')), '{}') as overruled
           from runs where process_id = any($1) and mode = 'live'`,
    values: [client.processes.map(({ id }) => id)],
  });
}
