import type { Model } from '../model/serve-model.ts';
import type { Records } from '../records/serve-records.ts';
import type { Progress } from './mailbag.ts';

export interface AuditOptions {
  /** Each enquiry should have exactly one record in each of these. */
  collections: readonly string[];
  /** Message-IDs, with or without angle brackets, of mail that is waiting for a person. */
  withPerson?: Iterable<string>;
}

export interface Audit {
  /** Copies acknowledged. */
  delivered: number;
  modelCalls: number;
  secondAnswers: number;
  targetRecords: number;
  /** Records beyond the first for one mail in one collection. */
  duplicates: number;
  /** Acknowledged enquiries that lack a record and are not with a person. */
  lost: number;
  /** Records for spam or automatic mail, and model calls for automatic mail. */
  unexpected: number;
}

const wordsOf = (text: string) => text.match(/[\p{L}\p{N}]+/gu) ?? [];
const bareId = (messageId: string) => messageId.replace(/^<|>$/g, '');
const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

function valuesOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.values(value).map(valuesOf).join('\n');
}

/** Counts the texts that hold a reference as whole words, so that ENQ-12 is not found in ENQ-121. */
function indexMentions(texts: string[]): (reference: string) => number {
  const byWord = new Map<string, string[]>();
  for (const text of texts) {
    const words = wordsOf(text);
    const spaced = ` ${words.join(' ')} `;
    for (const word of new Set(words)) {
      const holders = byWord.get(word) ?? [];
      holders.push(spaced);
      byWord.set(word, holders);
    }
  }
  return (reference) => {
    const words = wordsOf(reference);
    const [rarest = []] = words
      .map((word) => byWord.get(word) ?? [])
      .sort((a, b) => a.length - b.length);
    return rarest.filter((text) => text.includes(` ${words.join(' ')} `)).length;
  };
}

/** Judges from what reached the simulator, never from what the system under test reports. */
export function audit(
  { mailbag, model, records }: { mailbag: Progress[]; model: Model; records: Records },
  { collections, withPerson = [] }: AuditOptions,
): Audit {
  const waiting = new Set(Array.from(withPerson, bareId));
  const stored = collections.map((name) => records.list(name).map(({ body }) => valuesOf(body)));
  const recordCounters = stored.map(indexMentions);
  const countCalls = indexMentions(model.calls.map((call) => call.text));
  const result: Audit = {
    delivered: sum(mailbag.map((progress) => progress.acknowledged)),
    modelCalls: model.calls.length,
    secondAnswers: model.secondAnswers(),
    targetRecords: stored.flat().length,
    duplicates: 0,
    lost: 0,
    unexpected: 0,
  };

  for (const { mail, acknowledged } of mailbag) {
    const counts = recordCounters.map((count) => count(mail.reference));
    const automatic = mail.kind === 'auto_reply' || mail.kind === 'bounce';
    result.duplicates += sum(counts.map((count) => Math.max(0, count - 1)));
    if (automatic) result.unexpected += countCalls(mail.reference);
    if (automatic || mail.kind === 'spam') result.unexpected += sum(counts);
    else if (acknowledged > 0 && counts.includes(0) && !waiting.has(bareId(mail.messageId))) {
      result.lost += 1;
    }
  }
  return result;
}
