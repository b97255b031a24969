import { type Queryable, inTransaction } from '../support/index.ts';
import { forgetAttempts } from './attempts.ts';
import { storeAuthenticator } from './authenticator.ts';
import { type AccessParts, recordOnAccount } from './parts.ts';
import { hashPassword } from './passwords.ts';
import { type Person, lockPerson } from './people.ts';
import { type Session, endSessions } from './sessions.ts';
import type { Proof } from './sign-in.ts';
import { type Ticket, issueTicket, useTicket } from './tickets.ts';

/** Whatever the old password or an earlier link had opened ends with it. */
async function storePassword(
  database: Queryable,
  personId: string,
  passwordHash: string | null,
  keep?: Session,
): Promise<void> {
  await database.query('update people set password_hash = $2 where id = $1', [
    personId,
    passwordHash,
  ]);
  await database.query('delete from tickets where person_id = $1', [personId]);
  await endSessions(database, personId, keep);
}

export async function setPassword(database: Queryable, personId: string, password: string) {
  await storePassword(database, personId, await hashPassword(password));
}

export async function changePassword(parts: AccessParts, session: Session, password: string) {
  const passwordHash = await hashPassword(password);
  await inTransaction(parts.database, async (transaction) => {
    await storePassword(transaction, session.personId, passwordHash, session);
    await recordOnAccount(parts, transaction, session.personId, { action: 'password.changed' });
  });
}

/** Uses the link up. It leaves the authenticator alone: a mailbox is not a second factor. */
export async function choosePassword(parts: AccessParts, link: Ticket, password: string) {
  const passwordHash = await hashPassword(password);
  const proof = await inTransaction<Proof | undefined>(parts.database, async (transaction) => {
    if (!(await useTicket(transaction, link))) return undefined;
    await storePassword(transaction, link.id, passwordHash);
    const happening = { action: 'password.chosen', details: { link: link.kind } };
    await recordOnAccount(parts, transaction, link.id, happening);
    return { account: link, passwordHash };
  });
  // A stranger's wrong guesses must not keep the owner out.
  if (proof) await forgetAttempts(parts, ['passwordsForAccount', link.email]);
  return proof;
}

/**
 * For the command line. Gives a reset link's token. The password always goes, or else whoever had
 * stolen it could set up the next authenticator.
 */
export function resetAccount(parts: AccessParts, { id }: Person, authenticator: boolean) {
  return inTransaction(parts.database, async (transaction) => {
    await storePassword(transaction, id, null);
    if (authenticator) await storeAuthenticator(transaction, id, undefined);
    const token = await issueTicket(transaction, id, 'reset', parts.clock());
    const details = { person: id, authenticator };
    const happening = { personId: null, action: 'account.reset', details };
    await recordOnAccount(parts, transaction, id, happening);
    return token;
  });
}

/** Ends one of the person's own sessions. */
export function signOut(parts: AccessParts, { personId }: Session, idHash: string) {
  return inTransaction(parts.database, async (transaction) => {
    const ended = await transaction.query(
      'delete from sessions where person_id = $1 and id_hash = $2',
      [personId, idHash],
    );
    if (!ended.rowCount) return;
    await recordOnAccount(parts, transaction, personId, { action: 'session.ended' });
  });
}

/** Ends every session but the one that asks. The command line has none, so it ends them all. */
export function signOutEverywhere(parts: AccessParts, personId: string, asking?: Session) {
  return inTransaction(parts.database, async (transaction) => {
    await lockPerson(transaction, personId);
    await endSessions(transaction, personId, asking);
    await recordOnAccount(parts, transaction, personId, {
      personId: asking?.personId ?? null,
      action: 'sessions.revoked',
      details: { person: personId },
    });
  });
}
