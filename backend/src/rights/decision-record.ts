import { type Run, inputOf } from '../ledger/index.ts';
import { isContest } from '../signoff/index.ts';
import { type Problem, errorFrom, problem } from '../support/index.ts';
import { asPlainText, explanationOf } from './explanation.ts';
import {
  type Actor,
  CONTENT_REMOVED,
  NOT_ABOUT_A_PERSON,
  type RightsParts,
  entryFor,
} from './parts.ts';
import { type CaseRecord, recordOf } from './record.ts';

export const RECORD_FORMATS = ['json', 'pdf'] as const;

const UNDECIDED = problem(
  'not_decided',
  'Nobody has decided this run yet.',
  'Ask again once a reviewer has signed it.',
);

export function obstacleToRecord(run: Run): Problem | undefined {
  if (!run.version.aboutPerson) return NOT_ABOUT_A_PERSON;
  if (!inputOf(run)) return CONTENT_REMOVED;
  const wasDecided = run.signOffs.values().some((each) => each.verdict ?? isContest(each));
  return wasDecided ? undefined : UNDECIDED;
}

/** It never holds monitoring data, since reviewers may see it. It is audited before it is given out. */
export async function decisionRecordOf(
  { database, audit }: RightsParts,
  run: Run,
  format: (typeof RECORD_FORMATS)[number] | 'page',
  actor: Actor,
): Promise<CaseRecord> {
  const obstacle = obstacleToRecord(run);
  if (obstacle) throw errorFrom(obstacle);
  const record = await recordOf(database, run);
  const action = format === 'page' ? 'content.viewed' : 'record.exported';
  await audit.record(entryFor(run, actor, action, { format }));
  return record;
}

export function withExplanation(record: CaseRecord) {
  return { ...record, explanation: asPlainText(explanationOf(record)) };
}

export function asJsonFile(value: object): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}

export async function recordFile(record: CaseRecord, format: (typeof RECORD_FORMATS)[number]) {
  if (format === 'json') return asJsonFile(withExplanation(record));
  // pdfkit is slow to load, and most backends never need it.
  return (await import('./record-pdf.ts')).recordPdf(record);
}
