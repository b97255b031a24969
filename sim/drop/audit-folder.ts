import type { Model } from '../model/serve-model.ts';
import type { Records } from '../records/serve-records.ts';
import { indexMentions, sum, tally, valuesOf, type Audit, type Scope } from '../support/tally.ts';
import type { StoredFile } from './file-store.ts';

export interface FolderAuditOptions extends Scope {
  folder: string;
  /** References that are waiting for a person. */
  withPerson?: Iterable<string>;
  /** References that a person has decided. None by default. */
  decided?: Iterable<string>;
}

export interface FolderAudit extends Audit {
  /** Records for files that no person has decided. */
  unsigned: number;
  /** Files with a name that reached the model. */
  leaks: number;
}

/** The data is JSON inside JSON, where an escaped line break would join the next word. */
const plain = (text: string) => text.replace(/\\[nrt]/g, ' ').toLowerCase();

/** Judges from what reached the simulator, never from what the system under test reports. */
export function auditFolder(
  { files, model, records }: { files: StoredFile[]; model: Model; records: Records },
  { withPerson, decided, ...scope }: FolderAuditOptions,
): FolderAudit {
  const [waiting, signed] = [new Set(withPerson), new Set(decided)];
  const { totals, calls, recordsFor } = tally({ model, records }, scope);
  const countSent = indexMentions(calls.map((call) => plain(valuesOf(call.request))));
  const byReference = new Map(files.map((file) => [file.reference ?? file.name, file]));
  const judged = Array.from(byReference, ([reference, { names = [], twinOf }]) => {
    const { counts, duplicates } = recordsFor(reference);
    return {
      duplicates,
      records: sum(counts),
      unsigned: signed.has(reference) ? 0 : sum(counts),
      lost: counts.includes(0) && !waiting.has(reference),
      leaked: names.some((name) => countSent(plain(name)) > 0),
      twin: twinOf !== undefined && byReference.has(twinOf),
    };
  });
  const total = (key: keyof (typeof judged)[number]) => sum(judged.map((one) => Number(one[key])));
  const answers = calls.filter(({ usable, delivered }) => usable && delivered);
  const repeats = answers.length - new Set(answers.map(({ fingerprint }) => fingerprint)).size;
  return {
    ...totals,
    delivered: files.length,
    // Twins rightly put the same question, and each is owed an answer however many calls it takes.
    secondAnswers: Math.max(0, repeats - total('twin')),
    duplicates: total('duplicates'),
    lost: total('lost'),
    unexpected: Math.max(0, totals.targetRecords - total('records')),
    unsigned: total('unsigned'),
    leaks: total('leaked'),
  };
}
