import { z } from 'zod';
import { openJournal } from '../support/journal.ts';
import { digest } from '../support/random.ts';

const recordSchema = z.object({
  id: z.string(),
  body: z.unknown(),
  key: z.string().optional(),
  reference: z.string().optional(),
});
const entrySchema = z.object({ collection: z.string(), record: recordSchema });

export type StoredRecord = z.infer<typeof recordSchema>;
export type RecordStore = ReturnType<typeof openRecordStore>;

type Index = 'key' | 'reference';

const bodySchema = z.record(z.string(), z.unknown()).catch({});

export const fieldOf = (body: unknown, field: string) => bodySchema.parse(body)[field];

export function openRecordStore(seed: number, stateFile: string | undefined) {
  const journal = openJournal(stateFile, 'records', entrySchema);
  const collections = new Map<string, Map<string, StoredRecord>>();
  const indexed = new Map<string, StoredRecord>();
  const savedAt = new WeakMap<StoredRecord, number>();
  const slot = (...parts: [string, Index, string]) => JSON.stringify(parts);

  function remember(collection: string, record: StoredRecord): void {
    const records = collections.get(collection) ?? new Map<string, StoredRecord>();
    collections.set(collection, records.set(record.id, record));
    for (const index of ['key', 'reference'] as const) {
      const value = record[index];
      if (value !== undefined) indexed.set(slot(collection, index, value), record);
    }
  }

  function save(collection: string, record: StoredRecord): StoredRecord {
    journal.append({ collection, record });
    remember(collection, record);
    savedAt.set(record, Date.now());
    return record;
  }

  function create(collection: string, fields: Omit<StoredRecord, 'id'>): StoredRecord {
    // Ids follow from the content and not from a counter, which would depend on arrival order.
    let copy = 0;
    let id: string;
    do id = `rec_${digest(seed, collection, fields.body, copy++).slice(0, 16)}`;
    while (collections.get(collection)?.has(id));
    return save(collection, { id, ...fields });
  }

  for (const { collection, record } of journal.past) remember(collection, record);

  return {
    create,
    save,
    ageOf: (record: StoredRecord) => Date.now() - (savedAt.get(record) ?? 0),
    find: (collection: string, index: Index, value: string) =>
      indexed.get(slot(collection, index, value)),
    list: (collection: string) => [...(collections.get(collection)?.values() ?? [])],
    collections: () => [...collections.keys()].sort(),
  };
}
