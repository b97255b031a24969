import { configure } from 'safe-stable-stringify';
import { z } from 'zod';

export const jsonSchema = z.json();
export type Json = z.infer<typeof jsonSchema>;

export const jsonObjectSchema = z.record(z.string(), jsonSchema);
export type JsonObject = z.infer<typeof jsonObjectSchema>;

export function isJsonObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a path of keys, or null where there is none. */
export function valueAt(value: Json, path: readonly string[]): Json {
  return path.reduce<Json>(
    (found, key) =>
      isJsonObject(found) && Object.hasOwn(found, key) ? (found[key] ?? null) : null,
    value,
  );
}

const stringify = configure({ strict: true });

/** The same text for equal values, whatever the order of their keys. */
export function canonicalJson(value: Json): string {
  return stringify(value);
}
