import { z } from 'zod';
import { type Queryable, inTransaction, selectRow } from '../support/index.ts';
import { limitGuesses, networkOf } from './attempts.ts';
import { type Authenticator, storeAuthenticator, useCode } from './authenticator.ts';
import { type AccessParts, recordOnAccount } from './parts.ts';
import { passwordMatches } from './passwords.ts';
import { type Account, findAccount, lockPerson } from './people.ts';
import { type Arrival, startSession } from './sessions.ts';
import { type Ticket, issueTicket, useTicket } from './tickets.ts';

/** Someone who has shown that they know the password with this hash. */
export interface Proof {
  account: Account;
  passwordHash: string;
}

interface Guess {
  email: string;
  password: string;
  address: string;
}

async function passwordHashOf(database: Queryable, personId: string | undefined) {
  const row = await selectRow(database, z.object({ passwordHash: z.string().nullable() }), {
    text: 'select password_hash from people where id = $1',
    values: [personId],
  });
  return row?.passwordHash ?? null;
}

/** An address without an account takes the same steps, and meets the same limits, as one with. */
export function checkPassword(parts: AccessParts, { email, password, address }: Guess) {
  return limitGuesses(
    parts,
    [
      ['passwordsFromAddress', networkOf(address)],
      ['passwordsForAccount', email.trim().toLowerCase()],
    ],
    async (): Promise<Proof | undefined> => {
      const account = await findAccount(parts.database, email);
      const passwordHash = await passwordHashOf(parts.database, account?.id);
      const matches = await passwordMatches(password, passwordHash);
      return matches && account && passwordHash ? { account, passwordHash } : undefined;
    },
  );
}

async function admit(parts: AccessParts, transaction: Queryable, id: string, arrival: Arrival) {
  const token = await startSession(transaction, id, parts.clock(), arrival);
  const details = { totp: arrival.passedTotp ?? false };
  await recordOnAccount(parts, transaction, id, { action: 'session.started', details });
  return token;
}

/**
 * Gives the token of a session, or of a half-finished login if a code must follow. Gives nothing
 * if the password was changed while it was being checked.
 */
export function startLogin(
  parts: AccessParts,
  { account, passwordHash }: Proof,
  { address, needsCode }: { address: string; needsCode: boolean },
) {
  return inTransaction(parts.database, async (transaction) => {
    await lockPerson(transaction, account.id);
    if ((await passwordHashOf(transaction, account.id)) !== passwordHash) return undefined;
    return needsCode
      ? issueTicket(transaction, account.id, 'half_login', parts.clock())
      : admit(parts, transaction, account.id, { address });
  });
}

/** Gives a session's token, if the code is right. */
export function finishWithCode(parts: AccessParts, login: Ticket, code: string, address: string) {
  return limitGuesses(parts, [['codesForAccount', login.id]], async () => {
    if (!(await useCode(parts, login.id, code))) return undefined;
    return inTransaction(parts.database, async (transaction) => {
      if (!(await useTicket(transaction, login))) return undefined;
      return admit(parts, transaction, login.id, { address, passedTotp: true });
    });
  });
}

/** Gives a session's token. A password alone can set a first authenticator, and never replace one. */
export function finishWithNewAuthenticator(
  parts: AccessParts,
  login: Ticket,
  authenticator: Authenticator,
  address: string,
) {
  return inTransaction(parts.database, async (transaction) => {
    if (login.hasAuthenticator || !(await useTicket(transaction, login))) return undefined;
    await storeAuthenticator(transaction, login.id, authenticator);
    await recordOnAccount(parts, transaction, login.id, { action: 'authenticator.set' });
    return admit(parts, transaction, login.id, { address, passedTotp: true });
  });
}
