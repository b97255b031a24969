import { randomBytes } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import { z } from 'zod';
import { type Queryable, inTransaction, seal, selectOne, unseal } from '../support/index.ts';
import { type AccessParts, recordOnAccount } from './parts.ts';
import { type Session, endSessions } from './sessions.ts';

const placeOf = (personId: string) => `authenticator of ${personId}`;

/** An authenticator that someone is setting up. Nothing is stored until they give a code from it. */
export interface Enrolment {
  /** The sealed secret, which the form carries. */
  sealed: string;
  /** For the QR code. */
  uri: string;
  /** For typing. */
  key: string;
}

function open({ masterKey }: AccessParts, personId: string, sealed: Buffer, label?: string) {
  const secret = Secret.fromHex(unseal(masterKey, placeOf(personId), sealed).toString('hex'));
  return new TOTP({ issuer: 'Relay', label, secret });
}

/** The enrolment that a form carried, or a new one if it carried none of this person's. */
export function enrolmentFor(
  parts: AccessParts,
  person: { id: string; email: string },
  carried = '',
): Enrolment {
  const describe = (sealed: Buffer) => {
    const totp = open(parts, person.id, sealed, person.email);
    return { sealed: sealed.toString('base64url'), uri: totp.toString(), key: totp.secret.base32 };
  };
  try {
    return describe(Buffer.from(carried, 'base64url'));
  } catch {
    return describe(seal(parts.masterKey, placeOf(person.id), randomBytes(20)));
  }
}

/** The time step that a code is right for. One step either way allows for a phone's clock. */
function stepOf(parts: AccessParts, personId: string, sealed: Buffer, code: string) {
  const token = code.replace(/\s/g, '');
  if (!/^\d{6}$/.test(token)) return undefined;
  const totp = open(parts, personId, sealed);
  const timestamp = parts.clock().getTime();
  const drift = totp.validate({ token, timestamp, window: 1 });
  return drift === null ? undefined : totp.counter({ timestamp }) + drift;
}

/** Whether the code is right and later than every code used before. */
export async function useCode(parts: AccessParts, personId: string, code: string) {
  const { totpSecret } = await selectOne(
    parts.database,
    z.object({ totpSecret: z.instanceof(Buffer).nullable() }),
    { text: 'select totp_secret from people where id = $1', values: [personId] },
  );
  const step = totpSecret && stepOf(parts, personId, totpSecret, code);
  if (!step) return false;
  const used = await parts.database.query(
    'update people set totp_step = $2 where id = $1 and totp_step < $2',
    [personId, step],
  );
  return used.rowCount === 1;
}

export interface Authenticator {
  sealed: Buffer;
  step: number;
}

/** The authenticator to store, if the code shows that the person's app has it. */
export function confirmEnrolment(
  parts: AccessParts,
  personId: string,
  enrolment: Enrolment,
  code: string,
): Authenticator | undefined {
  const sealed = Buffer.from(enrolment.sealed, 'base64url');
  const step = stepOf(parts, personId, sealed, code);
  return step === undefined ? undefined : { sealed, step };
}

/** Sets or removes an authenticator. Logins made without it end, but for the one to keep. */
export async function storeAuthenticator(
  transaction: Queryable,
  personId: string,
  authenticator: Authenticator | undefined,
  keep?: Session,
): Promise<void> {
  await transaction.query(
    `with kept as (update sessions set passed_totp = $2::bytea is not null where id_hash = $4)
     update people set totp_secret = $2, totp_step = $3 where id = $1`,
    [personId, authenticator?.sealed, authenticator?.step, keep?.idHash],
  );
  await endSessions(transaction, personId, keep);
}

export function changeAuthenticator(
  parts: AccessParts,
  session: Session,
  authenticator: Authenticator | undefined,
): Promise<void> {
  return inTransaction(parts.database, async (transaction) => {
    await storeAuthenticator(transaction, session.personId, authenticator, session);
    const action = authenticator ? 'authenticator.set' : 'authenticator.removed';
    await recordOnAccount(parts, transaction, session.personId, { action });
  });
}
