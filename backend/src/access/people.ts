import { v7 as newId } from 'uuid';
import { z } from 'zod';
import { type Queryable, RelayError, selectOne, selectRow } from '../support/index.ts';
import { hashPassword, passwordMatches } from './passwords.ts';

export const roleSchema = z.enum(['reviewer', 'operator', 'viewer']);
export type Role = z.infer<typeof roleSchema>;

const emailSchema = z.string().trim().toLowerCase().pipe(z.email().max(254));

interface NewMember {
  email: string;
  name: string;
  clientId: number;
  roles: Role[];
}

/** Adds the person if they are new, and gives them these roles for the client. */
export async function addMember(database: Queryable, member: NewMember) {
  const email = emailSchema.safeParse(member.email).data;
  if (!email) {
    throw new RelayError('bad_email', 'That is not a mail address.', 'Check its spelling.');
  }
  return selectOne(database, z.object({ id: z.string(), hasPassword: z.boolean() }), {
    text: `with person as (
             insert into people (id, email, name) values ($1, $2, $3)
             on conflict (email) do update set email = $2
             returning id, password_hash is not null as has_password
           ),
           membership as (
             insert into memberships select id, $4, unnest($5::text[]) from person
             on conflict do nothing
           )
           select * from person`,
    values: [newId(), email, member.name, member.clientId, member.roles],
  });
}

export async function setPassword(database: Queryable, personId: string, password: string) {
  await database.query(
    `with ended as (delete from sessions where person_id = $1)
     update people set password_hash = $2 where id = $1`,
    [personId, await hashPassword(password)],
  );
}

/** The id of the person whose address and password these are. */
export async function checkPassword(database: Queryable, email: string, password: string) {
  const person = await selectRow(
    database,
    z.object({ id: z.string(), passwordHash: z.string().nullable() }),
    {
      text: 'select id, password_hash from people where email = $1',
      values: [emailSchema.safeParse(email).data],
    },
  );
  return (await passwordMatches(password, person?.passwordHash ?? null)) ? person?.id : undefined;
}
