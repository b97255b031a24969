import { z } from 'zod';
import {
  HOUR,
  MINUTE,
  type Queryable,
  after,
  digest,
  millisecondsUntil,
  newToken,
  selectRow,
  selectRows,
} from '../support/index.ts';
import { MEMBERSHIPS_COLUMN, PERSON_COLUMNS, accountSchema } from './people.ts';

const LIFETIME = 12 * HOUR;
const IDLE_LIFETIME = 2 * HOUR;
/** Use is noted no more often than this, so that reading a page rarely writes. */
const NOTE_USE_EVERY = 5 * MINUTE;

const loginSchema = z.object({
  idHash: z.string(),
  createdAt: z.date(),
  seenAt: z.date(),
  address: z.string().nullable(),
});
export type Login = z.infer<typeof loginSchema>;

const sessionSchema = accountSchema
  .omit({ id: true, hasPassword: true })
  .extend({ ...loginSchema.shape, personId: z.string(), passedTotp: z.boolean() });
export type Session = z.infer<typeof sessionSchema>;

export interface Arrival {
  address?: string;
  passedTotp?: boolean;
}

/** Gives the token for the cookie. Only its hash is stored. */
export async function startSession(
  database: Queryable,
  personId: string,
  now: Date,
  { address, passedTotp = false }: Arrival = {},
) {
  const token = newToken();
  await database.query(
    `insert into sessions (id_hash, person_id, created_at, seen_at, expires_at, passed_totp, address)
     values ($1, $2, $3, $3, $4, $5, $6)`,
    [digest(token), personId, now, after(now, IDLE_LIFETIME), passedTotp, address],
  );
  return token;
}

/** Roles are read with every request, so taking one away holds at once. */
export async function findSession(database: Queryable, token: string, now: Date) {
  const session = await selectRow(database, sessionSchema, {
    name: 'find session',
    text: `select sessions.*, ${PERSON_COLUMNS}, ${MEMBERSHIPS_COLUMN}
           from sessions join people on people.id = person_id
           where id_hash = $1 and expires_at > $2`,
    values: [digest(token), now],
  });
  if (session && millisecondsUntil(now, session.seenAt) >= NOTE_USE_EVERY) {
    await database.query(
      'update sessions set seen_at = $2, expires_at = least($3::timestamptz, $4) where id_hash = $1',
      [session.idHash, now, after(now, IDLE_LIFETIME), after(session.createdAt, LIFETIME)],
    );
  }
  return session;
}

export function listSessions(database: Queryable, personId: string, now: Date) {
  return selectRows(database, loginSchema, {
    text: 'select * from sessions where person_id = $1 and expires_at > $2 order by created_at desc',
    values: [personId, now],
  });
}

/** Ends a person's sessions, but for the one to keep, and their half-finished logins. */
export async function endSessions(database: Queryable, personId: string, keep?: Session) {
  await database.query(
    `with halves as (delete from tickets where person_id = $1 and kind = 'half_login')
     delete from sessions where person_id = $1 and id_hash is distinct from $2`,
    [personId, keep?.idHash],
  );
}

/** Also removes expired links and counts of attempts. */
export async function removeExpiredSessions(database: Queryable, now: Date): Promise<void> {
  for (const table of ['sessions', 'tickets', 'attempts']) {
    await database.query(`delete from ${table} where expires_at <= $1`, [now]);
  }
}
