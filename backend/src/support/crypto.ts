import { createCipheriv, createDecipheriv, createHmac, hash, randomBytes } from 'node:crypto';

const FORMAT = Buffer.of(1);
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const NONCE_END = FORMAT.length + NONCE_BYTES;

export function newKey(): Buffer {
  return randomBytes(32);
}

export function newToken(): string {
  return newKey().toString('base64url');
}

/** AES-256-GCM. `place` says where the value belongs, so that it opens nowhere else. */
export function seal(key: Buffer, place: string, plain: Buffer): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(Buffer.from(place));
  return Buffer.concat([FORMAT, nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

export function unseal(key: Buffer, place: string, sealed: Buffer): Buffer {
  const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(FORMAT.length, NONCE_END))
    .setAAD(Buffer.from(place))
    .setAuthTag(sealed.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(sealed.subarray(NONCE_END, -TAG_BYTES)), decipher.final()]);
}

/** A key for one purpose, from which the parent key cannot be worked out. */
export function deriveKey(key: Buffer, ...purpose: string[]): Buffer {
  return createHmac('sha256', key).update(JSON.stringify(purpose)).digest();
}

/** Stands for content in the ledger. Without the key, a guess at the content cannot be checked. */
export function keyedHash(key: Buffer, ...parts: string[]): string {
  return deriveKey(key, ...parts).toString('hex', 0, 16);
}

/** For definitions and random tokens only. Content needs `keyedHash`. */
export function digest(text: string | Uint8Array): string {
  return hash('sha256', text);
}
