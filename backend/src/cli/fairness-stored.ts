import { z } from 'zod';
import { findProcess } from '../clients/index.ts';
import {
  type TwinReport,
  checkTwins,
  fairnessReport,
  scoredProcessOf,
} from '../oversight/index.ts';
import type { Given, Report } from './action.ts';
import { describeImpact } from './fairness-text.ts';
import { parseGiven } from './given.ts';
import { withRelay } from './installation.ts';

const names = { client: z.string(), process: z.string() };

export function reportFairness(given: Given): Promise<Report> {
  const { threshold, since, ...named } = parseGiven(given, {
    ...names,
    threshold: z.coerce.number().min(0).max(100).optional(),
    since: z.iso.date('Give a date such as 2027-01-31').pipe(z.coerce.date()).optional(),
  });
  return withRelay(async (relay) => {
    const client = await relay.directory.bySlug(named.client);
    const process = await scoredProcessOf(relay, client, findProcess(client, named.process));
    const report = await fairnessReport(relay, { process, threshold, since }, null);
    const paragraphs = [
      report.notes.join('\n'),
      ...describeImpact('Decisions', report.decisions),
      ...describeImpact('The model', report.model),
      report.notice,
    ];
    return { json: report, text: paragraphs.join('\n\n') };
  });
}

export function reportTwins(given: Given): Promise<Report> {
  const { cases, seed, ...named } = parseGiven(given, {
    ...names,
    cases: z.coerce.number().int().min(1).max(100_000),
    seed: z.coerce.number().int(),
  });
  return withRelay(async (relay) => {
    const client = await relay.directory.bySlug(named.client);
    const order = { client, process: findProcess(client, named.process), cases, seed };
    const report = await checkTwins(relay, order);
    if (report.differences.length > 0) process.exitCode = 1;
    return { json: report, text: describeTwins(report) };
  });
}

function describeTwins({ cases, pairs, differences }: TwinReport): string {
  const lines = differences.map(
    ({ runId, step, detail, isRefused }) =>
      `  run ${runId}, ${step}: ${detail}${isRefused ? ' (one of the two would not be sent)' : ''}`,
  );
  return [
    `Cases: ${cases}. Twins: ${pairs}. With a different request: ${differences.length}.`,
    ...lines,
    differences.length === 0
      ? 'Each twin’s request is the same as its original’s, so none of these details can have moved a score.'
      : 'In these, the detail changes what the model is shown, so it may have moved the score. No model was called and no scores were compared. Have a person check these runs.',
  ].join('\n');
}
