import { argon2, randomBytes, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';

// OWASP's first choice for Argon2id. The prefix names the costs, so that they can be raised.
const COSTS = { memory: 47_104, passes: 1, parallelism: 1, tagLength: 32 };
const PREFIX = `argon2id$m=${COSTS.memory},t=${COSTS.passes},p=${COSTS.parallelism}`;

function derive(password: string, nonce: Buffer): Promise<Buffer> {
  return promisify(argon2)('argon2id', { message: password.normalize('NFKC'), nonce, ...COSTS });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const hash = await derive(password, salt);
  return [PREFIX, salt.toString('base64'), hash.toString('base64')].join('$');
}

/** Takes as long without a hash as with one, so that timing does not show who has an account. */
export async function passwordMatches(password: string, stored: string | null): Promise<boolean> {
  const [salt, hash] = (stored?.split('$').slice(-2) ?? []).map((each) =>
    Buffer.from(each, 'base64'),
  );
  const derived = await derive(password, salt ?? randomBytes(16));
  return hash !== undefined && timingSafeEqual(derived, hash);
}
