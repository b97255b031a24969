import { z } from 'zod';
import { impactOf, MOST_BYTES, NOT_AN_AUDIT, readApplicants } from '../fairness/index.ts';
import type { Given, Report } from './action.ts';
import { describeImpact } from './fairness-text.ts';
import { parseGiven } from './given.ts';
import { loadFile } from './load-file.ts';

export async function fairnessOfFile(given: Given): Promise<Report> {
  const { file, traits } = parseGiven(given, { file: z.string(), traits: z.string().optional() });
  const { applicants, ignoredColumns } = readApplicants(
    await loadFile(file, MOST_BYTES),
    traits?.split(','),
  );

  const decisions = impactOf(applicants);
  const model = applicants.some(({ modelSelected }) => modelSelected !== undefined)
    ? impactOf(applicants.map((each) => ({ traits: each.traits, selected: each.modelSelected })))
    : undefined;
  const groups = decisions.breakdowns[0]?.selection.map(
    ({ group, applicants, selected, rate, impactRatio, belowFourFifths }) => ({
      group,
      applicants,
      selected,
      rate,
      impactRatio,
      belowFourFifths,
    }),
  );
  const paragraphs = [
    ...describeImpact('Decisions', decisions),
    ...(model ? describeImpact('The model', model) : []),
    ...(ignoredColumns.length > 0
      ? [`Columns not used: ${ignoredColumns.join(', ')}. Add one with --traits.`]
      : []),
    NOT_AN_AUDIT,
  ];
  return {
    json: { groups, decisions, model, ignoredColumns, notice: NOT_AN_AUDIT },
    text: paragraphs.join('\n\n'),
  };
}
