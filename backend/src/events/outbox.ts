import { z } from 'zod';
import { type Mode, eventTypeSchema, modeSchema } from '../ledger/index.ts';
import { HOUR, MINUTE, type Queryable, after, selectRows } from '../support/index.ts';

export const EVENTS_AT_ONCE = 400;
const LEASE = MINUTE;
/** A test event is for an operator who is listening in the editor now. */
const TEST_EVENT_LIFETIME = HOUR;

const dueEvent = z.object({
  id: z.string(),
  runId: z.string(),
  type: eventTypeSchema,
  mode: modeSchema,
  alone: z.boolean(),
  createdAt: z.date(),
  process: z.string(),
  clientId: z.number(),
  clientRevision: z.number(),
  urls: z.array(z.string()),
});
export type DueEvent = z.infer<typeof dueEvent>;

/** Leases the events that are due, each with the listeners of its own process, mode and type. */
export function takeDueEvents(database: Queryable, now: Date): Promise<DueEvent[]> {
  return selectRows(database, dueEvent, {
    name: 'take due events',
    text: `with taken as (
             update events set due_at = $2, attempts = attempts + 1
             where id = any(array(
               select id from events where delivered_at is null and due_at <= $1
               order by due_at limit ${EVENTS_AT_ONCE} for update skip locked))
             returning *
           )
           select taken.*, processes.name as process, client_id, revision as client_revision,
             array(select url from subscriptions listener
                   where listener.client_id = clients.id and listener.process_id = taken.process_id
                     and listener.mode = taken.mode and taken.type = any(listener.events)) as urls
           from taken join processes on processes.id = process_id
           join clients on clients.id = client_id order by taken.id`,
    values: [now, after(now, LEASE)],
  });
}

/** An event that was not delivered is tried again for ever, at most a minute apart. */
export async function settleEvents(
  database: Queryable,
  events: DueEvent[],
  delivered: boolean,
  now: Date,
): Promise<void> {
  await database.query(
    `update events set
       delivered_at = case when $2 then $3::timestamptz end,
       due_at = case when mode = 'test' and created_at < $4 then 'infinity'
                else $3 + least(2 ^ least(attempts - 1, 6), 60) * interval '1 second' end
     where id = any($1) and delivered_at is null`,
    [events.map(({ id }) => id), delivered, now, after(now, -TEST_EVENT_LIFETIME)],
  );
}

export async function resendNow(database: Queryable, processId: number, mode: Mode, now: Date) {
  await database.query(
    `update events set due_at = $3, attempts = 0
     where delivered_at is null and process_id = $1 and mode = $2`,
    [processId, mode, now],
  );
}

const backlog = z.object({
  processId: z.number(),
  events: z.number(),
  oldest: z.date(),
  hasListener: z.boolean(),
});

/** Each process's live events that have gone undelivered for over a minute. */
export function undeliveredEvents(database: Queryable, processIds: number[], now: Date) {
  return selectRows(database, backlog, {
    text: `select process_id, count(*)::integer as events, min(created_at) as oldest,
             exists (select from subscriptions where process_id = events.process_id and mode = 'live')
               as has_listener
           from events
           where delivered_at is null and mode = 'live' and process_id = any($1) and created_at < $2
           group by process_id`,
    values: [processIds, after(now, -MINUTE)],
  });
}
