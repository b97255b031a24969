import type { Model } from '../model/serve-model.ts';
import type { Records } from '../records/serve-records.ts';
import { indexMentions, sum, tally, type Audit, type Scope } from '../support/tally.ts';
import type { Progress } from './mailbag.ts';

export interface AuditOptions extends Scope {
  /** Message-IDs, with or without angle brackets, of mail that is waiting for a person. */
  withPerson?: Iterable<string>;
}

const bareId = (messageId: string) => messageId.replace(/^<|>$/g, '');

/** Judges from what reached the simulator, never from what the system under test reports. */
export function audit(
  { mailbag, model, records }: { mailbag: Progress[]; model: Model; records: Records },
  { withPerson = [], ...scope }: AuditOptions,
): Audit {
  const waiting = new Set(Array.from(withPerson, bareId));
  const { totals, calls, recordsFor } = tally({ model, records }, scope);
  const countCalls = indexMentions(calls.map((call) => call.text));
  const result: Audit = {
    delivered: sum(mailbag.map((progress) => progress.acknowledged)),
    ...totals,
    secondAnswers: model.secondAnswers(scope.callsWith),
    duplicates: 0,
    lost: 0,
    unexpected: 0,
  };

  for (const { mail, acknowledged } of mailbag) {
    const { counts, duplicates } = recordsFor(mail.reference);
    const automatic = mail.kind === 'auto_reply' || mail.kind === 'bounce';
    result.duplicates += duplicates;
    if (automatic) result.unexpected += countCalls(mail.reference);
    if (automatic || mail.kind === 'spam') result.unexpected += sum(counts);
    else if (acknowledged > 0 && counts.includes(0) && !waiting.has(bareId(mail.messageId))) {
      result.lost += 1;
    }
  }
  return result;
}
