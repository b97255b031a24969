import { z } from 'zod';
import {
  DAY,
  HOUR,
  MINUTE,
  type Queryable,
  after,
  digest,
  newToken,
  selectRow,
} from '../support/index.ts';
import { MEMBERSHIPS_COLUMN, PERSON_COLUMNS, accountSchema, lockPerson } from './people.ts';

const kindSchema = z.enum(['invitation', 'reset', 'half_login']);
type Kind = z.infer<typeof kindSchema>;
export type LinkKind = Exclude<Kind, 'half_login'>;

const LIFETIMES = { invitation: 7 * DAY, reset: HOUR, half_login: 15 * MINUTE };
export const LINK_LASTS = { invitation: '7 days', reset: 'an hour' };

const ticketSchema = accountSchema.extend({ tokenHash: z.string(), kind: kindSchema });
/** A token that works once, with the account that it is for. */
export type Ticket = z.infer<typeof ticketSchema>;

/** Gives the token. Only its hash is stored. */
export async function issueTicket(database: Queryable, personId: string, kind: Kind, now: Date) {
  const token = newToken();
  await database.query('insert into tickets values ($1, $2, $3, $4)', [
    digest(token),
    personId,
    kind,
    after(now, LIFETIMES[kind]),
  ]);
  return token;
}

const finding =
  (...kinds: Kind[]) =>
  (database: Queryable, token: string | undefined, now: Date) =>
    selectRow(database, ticketSchema, {
      text: `select token_hash, kind, ${PERSON_COLUMNS}, ${MEMBERSHIPS_COLUMN}
             from tickets join people on people.id = person_id
             where token_hash = $1 and kind = any($2) and expires_at > $3`,
      values: [digest(token ?? ''), kinds, now],
    });

// Finding a ticket does not use it, so a mail scanner that opens a link spoils nothing.
export const findLink = finding('invitation', 'reset');
export const findHalfLogin = finding('half_login');

/** False if another request used it first, or it has been withdrawn. */
export async function useTicket(transaction: Queryable, ticket: Ticket): Promise<boolean> {
  await lockPerson(transaction, ticket.id);
  const used = await transaction.query('delete from tickets where token_hash = $1', [
    ticket.tokenHash,
  ]);
  return used.rowCount === 1;
}
