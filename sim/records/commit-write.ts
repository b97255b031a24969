import { isDeepStrictEqual } from 'node:util';
import type { RecordStore, StoredRecord } from './record-store.ts';

export interface Write {
  collection: string;
  body: unknown;
  /** The Idempotency-Key header. */
  key?: string;
  /** The unique reference of an upsert. */
  reference?: string;
}

export type Outcome =
  { status: number; record: StoredRecord } | { status: number; refusal: string };

/** Upserts, or follows the IETF Idempotency-Key draft. `busy` holds records whose write is under way. */
export function commitWrite(
  store: RecordStore,
  { collection, body, key, reference }: Write,
  { honourKey, busy }: { honourKey: boolean; busy: ReadonlySet<StoredRecord> },
): Outcome {
  if (reference !== undefined) {
    const existing = store.find(collection, 'reference', reference);
    return existing
      ? { status: 200, record: store.save(collection, { ...existing, body }) }
      : { status: 201, record: store.create(collection, { body, reference }) };
  }

  const earlier = honourKey && key !== undefined ? store.find(collection, 'key', key) : undefined;
  if (!earlier) return { status: 201, record: store.create(collection, { body, key }) };
  if (!isDeepStrictEqual(earlier.body, body)) {
    return {
      status: 422,
      refusal: 'This Idempotency-Key was used with another payload. Use a new key.',
    };
  }
  if (busy.has(earlier)) {
    return {
      status: 409,
      refusal: 'A request with this Idempotency-Key is under way. Retry later.',
    };
  }
  return { status: 201, record: earlier };
}
