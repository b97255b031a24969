import type { Json } from '../support/index.ts';

/** The keys and indexes that lead to a string. Empty when the data is itself a string. */
export type Path = readonly (string | number)[];

export function stringsIn(data: Json): { path: Path; text: string }[] {
  const strings: { path: Path; text: string }[] = [];
  mapStrings(data, (text, path) => {
    strings.push({ path, text });
    return text;
  });
  return strings;
}

export function mapStrings(
  value: Json,
  change: (text: string, path: Path) => string,
  path: Path = [],
): Json {
  if (typeof value === 'string') return change(value, path);
  if (Array.isArray(value)) return value.map((item, at) => mapStrings(item, change, [...path, at]));
  if (value === null || typeof value !== 'object') return value;
  // Sorted, so that numbering does not depend on the order in which keys arrived.
  const changed = new Map(
    Object.entries(value)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, item]) => [key, mapStrings(item, change, [...path, key])]),
  );
  return Object.fromEntries(Object.keys(value).map((key) => [key, changed.get(key) ?? null]));
}
