import { type JsonObject, jsonObjectSchema, seal, unseal } from '../support/index.ts';

/** Where each piece of a run's content is kept. A slot is written once. */
export type Slot = 'input' | 'original' | `${'fields' | 'answer' | 'decision'}:${string}`;
export type NewContent = [slot: Slot, value: JsonObject][];

/** A run's inputs, answers and reasons. Each is decrypted when it is first read. */
export class Content {
  readonly #key: Buffer;
  readonly #runId: string;
  readonly #slots: Map<string, string | JsonObject>;

  /** A string is a value still sealed, in base64. */
  constructor(key: Buffer, runId: string, slots: Iterable<[string, string | JsonObject]> = []) {
    this.#key = key;
    this.#runId = runId;
    this.#slots = new Map(slots);
  }

  get(slot: Slot): JsonObject | undefined {
    const held = this.#slots.get(slot);
    if (typeof held !== 'string') return held;
    const plain = unseal(this.#key, `${this.#runId}/${slot}`, Buffer.from(held, 'base64'));
    const value = jsonObjectSchema.parse(JSON.parse(plain.toString()));
    this.#slots.set(slot, value);
    return value;
  }

  /** Takes in a slot that is too large to be loaded with every step. */
  withSealed(slot: Slot, base64: string): Content {
    return new Content(this.#key, this.#runId, [...this.#slots, [slot, base64]]);
  }

  with(added: NewContent): Content {
    return new Content(this.#key, this.#runId, [...this.#slots, ...added]);
  }

  /** Rows for `INSERT_CONTENTS`. */
  seal(added: NewContent) {
    return added.map(([slot, value]) => {
      const sealed = seal(this.#key, `${this.#runId}/${slot}`, Buffer.from(JSON.stringify(value)));
      return { runId: this.#runId, slot, sealed: sealed.toString('base64') };
    });
  }
}

/** Part of a statement whose first parameter is the rows, and whose `changed` lists the runs. */
export const INSERT_CONTENTS = `
  insert into contents
  select run_id, slot, decode(sealed, 'base64')
  from json_to_recordset($1) as content (run_id uuid, slot text, sealed text)
  where run_id in (select id from changed)`;
