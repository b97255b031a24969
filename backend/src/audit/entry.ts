import { z } from 'zod';
import { canonicalJson, jsonObjectSchema, keyedHash } from '../support/index.ts';

export const entrySchema = z.object({
  clientId: z.number(),
  position: z.coerce.number(),
  at: z.date(),
  personId: z.string().nullable(),
  action: z.string(),
  runId: z.string().nullable(),
  details: jsonObjectSchema,
  hash: z.string(),
});
export type AuditEntry = z.infer<typeof entrySchema>;

export const headSchema = z.object({
  position: z.coerce.number(),
  hash: z.string(),
  seal: z.string(),
});
export type Head = Omit<z.infer<typeof headSchema>, 'seal'>;

export const EMPTY_CHAIN: Head = { position: 0, hash: '' };

// Keyed by the master key, so that someone who has only the database cannot rebuild a chain.

export function hashEntry(masterKey: Buffer, previous: string, entry: Omit<AuditEntry, 'hash'>) {
  const { clientId, position, at, personId, action, runId, details } = entry;
  const facts = canonicalJson([clientId, position, at.getTime(), personId, action, runId, details]);
  return keyedHash(masterKey, 'audit entry', previous, facts);
}

export function sealHead(masterKey: Buffer, clientId: number, { position, hash }: Head): string {
  return keyedHash(masterKey, 'audit head', `${clientId}/${position}`, hash);
}
