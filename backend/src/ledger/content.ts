import type { ClientKeys } from '../clients/index.ts';
import { type JsonObject, jsonObjectSchema, seal, unseal } from '../support/index.ts';

/** Where each piece of a run's content is kept. A slot is written once. */
export type Slot =
  | 'input'
  | 'original'
  | 'monitoring'
  | `${'fields' | 'sent' | 'answer' | 'decision' | 'contest'}:${string}`;
export type NewContent = [slot: Slot, value: JsonObject][];

/** A run's inputs, answers and reasons. Each is decrypted when it is first read. */
export class Content {
  readonly #keys: ClientKeys;
  readonly #runId: string;
  readonly #slots: Map<string, string | JsonObject>;

  /** A string is a value still sealed, in base64. */
  constructor(
    keys: ClientKeys,
    runId: string,
    slots: Iterable<[string, string | JsonObject]> = [],
  ) {
    this.#keys = keys;
    this.#runId = runId;
    this.#slots = new Map(slots);
  }

  get(slot: Slot): JsonObject | undefined {
    const held = this.#slots.get(slot);
    if (typeof held !== 'string') return held;
    const plain = unsealSlot(this.#keys, this.#runId, slot, Buffer.from(held, 'base64'));
    const value = jsonObjectSchema.parse(JSON.parse(plain.toString()));
    this.#slots.set(slot, value);
    return value;
  }

  /** Takes in a slot that is too large to be loaded with every step. */
  withSealed(slot: Slot, base64: string): Content {
    return new Content(this.#keys, this.#runId, [...this.#slots, [slot, base64]]);
  }

  with(added: NewContent): Content {
    return new Content(this.#keys, this.#runId, [...this.#slots, ...added]);
  }

  /** Rows for `INSERT_CONTENTS`. */
  seal(added: NewContent) {
    return added.map(([slot, value]) =>
      sealSlot(this.#keys, this.#runId, slot, Buffer.from(JSON.stringify(value))),
    );
  }
}

export function sealSlot(keys: ClientKeys, runId: string, slot: string, plain: Buffer) {
  const sealed = seal(keys.content, `${runId}/${slot}`, plain).toString('base64');
  return { runId, slot, sealed, keyId: keys.contentId };
}

/** During a rotation a value is under either key, and the wrong one cannot open it. */
export function unsealSlot(keys: ClientKeys, runId: string, slot: string, sealed: Buffer): Buffer {
  const place = `${runId}/${slot}`;
  try {
    return unseal(keys.content, place, sealed);
  } catch (error) {
    if (!keys.retiring) throw error;
    return unseal(keys.retiring.key, place, sealed);
  }
}

/** Part of a statement whose first parameter is the rows, and whose `changed` lists the runs. */
export const INSERT_CONTENTS = `
  insert into contents
  select run_id, slot, decode(sealed, 'base64'), key_id
  from json_to_recordset($1) as content (run_id uuid, slot text, sealed text, key_id integer)
  where run_id in (select id from changed)`;
