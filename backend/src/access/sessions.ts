import { z } from 'zod';
import { HOUR, type Queryable, after, digest, newToken, selectRow } from '../support/index.ts';
import { roleSchema } from './people.ts';

const LIFETIME = 12 * HOUR;

const sessionSchema = z.object({
  idHash: z.string(),
  personId: z.string(),
  name: z.string(),
  email: z.string(),
  /** Each client that the person works for, by its id and revision. */
  memberships: z.array(
    z.object({ id: z.number(), revision: z.number(), roles: z.array(roleSchema) }),
  ),
});
export type Session = z.infer<typeof sessionSchema>;

/** Gives the token for the cookie. Only its hash is stored. */
export async function startSession(database: Queryable, personId: string, now: Date) {
  const token = newToken();
  await database.query(
    'insert into sessions (id_hash, person_id, created_at, expires_at) values ($1, $2, $3, $4)',
    [digest(token), personId, now, after(now, LIFETIME)],
  );
  return token;
}

/** Roles are read with every request, so taking one away holds at once. */
export function findSession(database: Queryable, token: string, now: Date) {
  return selectRow(database, sessionSchema, {
    text: `select id_hash, person_id, name, email,
             array(select json_build_object('id', clients.id, 'revision', revision, 'roles', array_agg(role))
                   from memberships join clients on clients.id = client_id
                   where person_id = people.id group by clients.id order by slug) as memberships
           from sessions join people on people.id = person_id
           where id_hash = $1 and expires_at > $2`,
    values: [digest(token), now],
  });
}

export async function endSession(database: Queryable, session: Session): Promise<void> {
  await database.query('delete from sessions where id_hash = $1', [session.idHash]);
}

export async function removeExpiredSessions(database: Queryable, now: Date): Promise<void> {
  await database.query('delete from sessions where expires_at <= $1', [now]);
}
