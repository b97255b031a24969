import { type Json, isJsonObject, valueAt } from '../support/index.ts';

// A target's definition names places in JSON as `results.0.id`.

export function readPath(value: Json, path: string): Json {
  return path.split('.').reduce(childOf, value);
}

function childOf(value: Json, key: string): Json {
  return Array.isArray(value) ? (value[Number(key)] ?? null) : valueAt(value, [key]);
}

export function withPath(value: Json, [key, ...rest]: string[], placed: Json): Json {
  if (key === undefined) return placed;
  const child = withPath(childOf(value, key), rest, placed);
  if (Array.isArray(value) && Number(key) in value) return value.with(Number(key), child);
  return { ...(isJsonObject(value) && value), [key]: child };
}

/** An id stands in the ledger unencrypted, so text that does not look like one is left out. */
export function asTargetId(value: unknown): string | null {
  const id = typeof value === 'number' ? String(value) : value;
  return typeof id === 'string' && /^[!-~]{1,255}$/.test(id) ? id : null;
}
