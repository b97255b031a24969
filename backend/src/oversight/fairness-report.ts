import { selectionRuleOf } from '../clients/index.ts';
import { type Impact, NOT_AN_AUDIT, impactOf } from '../fairness/index.ts';
import { type ScoredProcess, applicantsOf, scoreIn } from './applicants.ts';
import { traitsOf } from './monitoring.ts';
import type { OversightParts } from './parts.ts';

export interface FairnessReport {
  applicants: number;
  scored: number;
  decided: number;
  /** The model selects nobody itself. It is counted as selecting from this score up. */
  threshold: number | null;
  model: Impact;
  decisions: Impact;
  /** How to read the figures, and what is missing from them. */
  notes: string[];
  notice: string;
}

export interface ReportOrder {
  process: ScoredProcess;
  since?: Date;
  /** By default, the median score. */
  threshold?: number;
}

/** Reading it is audited, since a small group's figures are close to one person's answers. */
export async function fairnessReport(
  parts: OversightParts,
  order: ReportOrder,
  personId: string | null,
): Promise<FairnessReport> {
  const { id, client, version, step } = order.process;
  const applicants = await applicantsOf(parts, order.process, { mode: 'live', since: order.since });
  const runIds = applicants.map(({ runId }) => runId);
  const traits = await traitsOf(parts.database, client, version.monitoring, runIds);
  const rows = applicants.map(({ runId, model, isSelected }) => ({
    traits: traits.get(runId) ?? {},
    score: scoreIn(model),
    isSelected,
  }));

  const threshold =
    order.threshold ?? impactOf(rows.map(({ score }) => ({ traits: {}, score }))).medianScore;
  const reaches = (score: number | undefined) =>
    score === undefined || threshold === null ? undefined : score >= threshold;
  const scored = rows.filter(({ score }) => score !== undefined).length;
  const decided = rows.filter(({ isSelected }) => isSelected !== undefined).length;
  const notes = [
    `Applicants: ${rows.length}. Scored by the model: ${scored}. With a final decision: ${decided}.`,
    threshold !== null &&
      `The model counts as selecting those whom it scored ${threshold} or more, which is ${order.threshold === undefined ? 'the median' : 'the threshold given'}.`,
    version.monitoring.length === 0 &&
      'The process has no monitoring fields, so there are no groups to compare.',
    !selectionRuleOf(version, step) &&
      'The sign-off has no selected_when, so Relay cannot tell which decisions select.',
  ];

  await parts.audit.record({
    clientId: client.id,
    personId,
    action: 'fairness.viewed',
    details: { processId: id },
  });
  return {
    applicants: rows.length,
    scored,
    decided,
    threshold,
    model: impactOf(rows.map((row) => ({ ...row, selected: reaches(row.score) }))),
    decisions: impactOf(rows.map((row) => ({ traits: row.traits, selected: row.isSelected }))),
    notes: notes.filter((note) => note !== false),
    notice: NOT_AN_AUDIT,
  };
}
