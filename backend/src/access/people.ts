import { v7 as newId } from 'uuid';
import { z } from 'zod';
import { type Queryable, RelayError, selectOne, selectRow } from '../support/index.ts';

export const roleSchema = z.enum(['reviewer', 'operator', 'viewer']);
export type Role = z.infer<typeof roleSchema>;

export const emailSchema = z.string().trim().toLowerCase().pipe(z.email().max(254));
export const personNameSchema = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .regex(/^[^\p{Cc}\p{Bidi_Control}]*$/u, 'Use one line of plain text');

export const personSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  hasPassword: z.boolean(),
  hasAuthenticator: z.boolean(),
});
export type Person = z.infer<typeof personSchema>;

export const PERSON_COLUMNS = `people.id, name, email, password_hash is not null as has_password,
  totp_secret is not null as has_authenticator`;

/** Each client that `people` works for, by its id and revision. */
export const MEMBERSHIPS_COLUMN = `array(
  select json_build_object('id', clients.id, 'revision', revision, 'roles', array_agg(role))
  from memberships join clients on clients.id = client_id
  where person_id = people.id group by clients.id order by slug) as memberships`;

export const membershipsSchema = z.array(
  z.object({ id: z.number(), revision: z.number(), roles: z.array(roleSchema) }),
);

export const accountSchema = personSchema.extend({ memberships: membershipsSchema });
export type Account = z.infer<typeof accountSchema>;

export interface NewMember {
  email: string;
  name: string;
  clientId: number;
  roles: Role[];
}

/**
 * Adds the person if they are new, and gives them these roles for the client. A name that another
 * client or a past decision relies on stays as it is.
 */
export async function addMember(database: Queryable, member: NewMember): Promise<Person> {
  const email = emailSchema.safeParse(member.email).data;
  if (!email) {
    throw new RelayError('bad_email', 'That is not a mail address.', 'Check its spelling.');
  }
  return selectOne(database, personSchema, {
    text: `with person as (
             insert into people (id, email, name) values ($1, $2, $3)
             on conflict (email) do update set name = case
               when people.password_hash is null
                 and not exists (select from memberships where person_id = people.id and client_id <> $4)
                 and not exists (select from decisions where person_id = people.id)
               then $3 else people.name end
             returning ${PERSON_COLUMNS}
           ),
           membership as (
             insert into memberships select id, $4, unnest($5::text[]) from person
             on conflict do nothing
           )
           select * from person`,
    values: [newId(), email, member.name, member.clientId, member.roles],
  });
}

/** Someone who works for no client any more has no account to find. */
export async function findAccount(database: Queryable, email: string) {
  const account = await selectRow(database, accountSchema, {
    text: `select ${PERSON_COLUMNS}, ${MEMBERSHIPS_COLUMN} from people where email = $1`,
    values: [emailSchema.safeParse(email).data],
  });
  return account?.memberships.length ? account : undefined;
}

/** Changes to one account take turns, so that no login slips past the change that should end it. */
export async function lockPerson(transaction: Queryable, personId: string): Promise<void> {
  await transaction.query('select from people where id = $1 for no key update', [personId]);
}
