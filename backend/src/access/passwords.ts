import { argon2, randomBytes, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { RelayError } from '../support/index.ts';

// OWASP's first choice for Argon2id. The prefix names the costs, so that they can be raised.
const COSTS = { memory: 47_104, passes: 1, parallelism: 1, tagLength: 32 };
const PREFIX = `argon2id$m=${COSTS.memory},t=${COSTS.passes},p=${COSTS.parallelism}`;

// Each hash takes 46 MiB and one of Node's four worker threads, which DNS and files need too.
const hashing = pLimit(2);
const MOST_WAITING = 64;

const SHORTEST = 12;
const LONGEST = 256;
export const PASSWORD_RULE = `At least ${SHORTEST} characters. A few unrelated words make a good one.`;

/** Why this will not do as a new password, if it will not. */
export function faultInPassword(password: string, email: string): string | undefined {
  const characters = Array.from(password);
  if (characters.length < SHORTEST) return `Use at least ${SHORTEST} characters.`;
  if (characters.length > LONGEST) return `Use at most ${LONGEST} characters.`;
  if (new Set(characters).size < 5 || password.trim().toLowerCase() === email) {
    return 'That is too easy to guess. Try a few unrelated words.';
  }
  return undefined;
}

function derive(password: string, nonce: Buffer): Promise<Buffer> {
  if (hashing.pendingCount >= MOST_WAITING) {
    throw new RelayError('busy', 'Too many people are signing in.', 'Try again in a moment.');
  }
  const message = password.normalize('NFKC');
  return hashing(() => promisify(argon2)('argon2id', { message, nonce, ...COSTS }));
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
