import { RelayError, type Json } from '../support/index.ts';
import { allLayers, type RedactionOptions } from './find-spans.ts';
import { knownNameFinder } from './known-names.ts';
import { createMasker, PLACEHOLDER } from './placeholders.ts';
import type { SpanFinder } from './span.ts';

/**
 * Data that may go to a model. The private field means that no other module can make one, and that
 * logging or serialising one never shows what was masked.
 */
class Redacted {
  readonly data: Json;
  readonly #originals: ReadonlyMap<string, string>;

  constructor(data: Json, originals: ReadonlyMap<string, string>) {
    this.data = data;
    this.#originals = originals;
  }

  /** Puts the masked text back. Undefined if the text holds a placeholder this call did not issue. */
  restore(text: string): string | undefined {
    if (text.match(PLACEHOLDER)?.some((found) => !this.#originals.has(found))) return undefined;
    return text.replace(PLACEHOLDER, (found) => this.#originals.get(found) ?? found);
  }
}

export type { Redacted };

/** Masks every string value. Throws `redaction_failed` rather than let a known name through. */
export function redact(data: Json, { names }: RedactionOptions): Redacted {
  const findNames = knownNameFinder(names);
  const find = allLayers(findNames);
  const { mask, originals } = createMasker();
  const masked = mapStrings(data, (text) => {
    const result = mask(text, find(text));
    assertNoName(result, findNames);
    return result;
  });
  return new Redacted(masked, originals);
}

/** For a policy that opts out of redaction by name. */
export function unredacted(data: Json): Redacted {
  const lookalikes = JSON.stringify(data).match(PLACEHOLDER) ?? [];
  return new Redacted(data, new Map(lookalikes.map((found) => [found, found])));
}

export function assertNoName(masked: string, findNames: SpanFinder): void {
  // Placeholders are blanked first: a sender may be called "Person" or "Email".
  if (findNames(masked.replace(PLACEHOLDER, '#')).length === 0) return;
  throw new RelayError(
    'redaction_failed',
    'A known name was still in the text after redaction, so nothing was sent.',
    'Deal with this item by hand, and report the fault without the text.',
  );
}

function mapStrings(value: Json, change: (text: string) => string): Json {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (value === null || typeof value !== 'object') return value;
  // Sorted, so that numbering does not depend on the order in which keys arrived.
  const changed = new Map(
    Object.entries(value)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, item]) => [key, mapStrings(item, change)]),
  );
  return Object.fromEntries(Object.keys(value).map((key) => [key, changed.get(key) ?? null]));
}
