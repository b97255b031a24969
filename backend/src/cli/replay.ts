import { z } from 'zod';
import { findProcess } from '../clients/index.ts';
import { findRuns, searchRuns, standingSchema } from '../ledger/index.ts';
import {
  MOST_REPLAYED,
  type ReplaySummary,
  previewReplay,
  refusalsIn,
  replay,
} from '../operations/index.ts';
import { RelayError } from '../support/index.ts';
import type { Given, Report } from './action.ts';
import { parseGiven } from './given.ts';
import { withRelay } from './installation.ts';

const options = {
  client: z.string(),
  key: z.string().optional(),
  process: z.string().optional(),
  standing: standingSchema.optional(),
  since: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })], 'Give a date such as 2027-01-31')
    .transform((text) => new Date(text))
    .optional(),
  latest: z.boolean().default(false),
  yes: z.boolean().default(false),
};

export function replayRuns(given: Given): Promise<Report> {
  const { client: slug, key, process, standing, since, latest, yes } = parseGiven(given, options);
  if (key !== undefined && (standing ?? since)) {
    const message = '--key cannot be used with --standing or --since.';
    throw new RelayError('bad_usage', message, 'Name runs by key, or by a filter.');
  }
  return withRelay(async (relay) => {
    const client = await relay.directory.bySlug(slug);
    const processes = process === undefined ? client.processes : [findProcess(client, process)];
    const processIds = processes.map(({ id }) => id);
    const filter = { processIds, mode: 'live', standing: standing ?? 'attention', since } as const;
    const found = await (key === undefined
      ? findRuns(relay.database, filter, { limit: MOST_REPLAYED + 1 })
      : searchRuns(relay.database, [{ ...client, processes }], key));

    const order = { runs: found.map(({ id }) => ({ client, id })), toLatest: latest };
    const summary = await (yes ? replay(relay, order, null) : previewReplay(relay, order));
    return { json: { replayed: yes, ...summary }, text: describe(summary, yes) };
  });
}

function describe(summary: ReplaySummary, isDone: boolean): string {
  const steps = summary.steps.map(({ process, step, runs }) => {
    return `  ${process}, ${step}: ${Object.entries(runs)
      .map((pair) => pair.join(' '))
      .join(', ')}`;
  });
  return [
    isDone ? `Runs replayed: ${summary.runs}` : `Runs that would be replayed: ${summary.runs}`,
    ...steps,
    ...refusalsIn(summary),
    ...(isDone || summary.runs === 0 ? [] : ['This is a preview. Add --yes to replay.']),
  ].join('\n');
}
