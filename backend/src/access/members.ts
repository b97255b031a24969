import { z } from 'zod';
import { type Queryable, inTransaction, selectRows } from '../support/index.ts';
import type { AccessParts } from './parts.ts';
import {
  type NewMember,
  PERSON_COLUMNS,
  type Role,
  addMember,
  lockPerson,
  personSchema,
  roleSchema,
} from './people.ts';
import { issueTicket } from './tickets.ts';

const memberSchema = personSchema.extend({ clientId: z.number(), roles: z.array(roleSchema) });
export type Member = z.infer<typeof memberSchema>;

/** The operator's id, or null for the command line. */
type Actor = string | null;

export function listMembers(database: Queryable, clientId: number) {
  return selectRows(database, memberSchema, {
    text: `select ${PERSON_COLUMNS}, client_id, array_agg(role order by role) as roles
           from memberships join people on people.id = person_id
           where client_id = $1 group by people.id, client_id order by name, email`,
    values: [clientId],
  });
}

/**
 * Gives the roles and, to someone without a password, a link's token. Whoever holds that token
 * owns the account, at every client that it ever joins: never show it to an operator.
 */
export function invite(parts: AccessParts, member: NewMember, by: Actor) {
  const { clientId, roles } = member;
  return inTransaction(parts.database, async (transaction) => {
    const person = await addMember(transaction, member);
    const token = person.hasPassword
      ? undefined
      : await issueTicket(transaction, person.id, 'invitation', parts.clock());
    await parts.audit.recordIn(transaction, {
      clientId,
      personId: by,
      action: 'person.invited',
      details: { person: person.id, roles },
    });
    return { person, token };
  });
}

/** No roles removes the member. The person stays, since decisions and the audit log name them. */
export function setRoles(parts: AccessParts, { id, clientId }: Member, roles: Role[], by: Actor) {
  return inTransaction(parts.database, async (transaction) => {
    await lockPerson(transaction, id);
    await transaction.query(
      `with taken as (
         delete from memberships where person_id = $1 and client_id = $2 and role <> all($3)
       )
       insert into memberships select $1, $2, unnest($3::text[]) on conflict do nothing`,
      [id, clientId, roles],
    );
    for (const table of ['sessions', 'tickets']) {
      await transaction.query(
        `delete from ${table}
         where person_id = $1 and not exists (select from memberships where person_id = $1)`,
        [id],
      );
    }
    await parts.audit.recordIn(transaction, {
      clientId,
      personId: by,
      action: roles.length > 0 ? 'person.roles_changed' : 'person.removed',
      details: { person: id, roles },
    });
  });
}
