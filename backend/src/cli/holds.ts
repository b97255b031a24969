import { z } from 'zod';
import { type Hold, holdsOf } from '../ledger/index.ts';
import { placeHold, releaseHold } from '../operations/index.ts';
import type { Given, Report } from './action.ts';
import { parseGiven } from './given.ts';
import { withRelay } from './installation.ts';

function lineFor({ id, placedAt, runId, reason }: Hold): string {
  return [id, placedAt.toISOString(), runId ? `run ${runId}` : 'all runs', reason].join('  ');
}

export function addHold(given: Given): Promise<Report> {
  const { client: slug, ...asked } = parseGiven(given, {
    client: z.string(),
    run: z.string().optional(),
    reason: z.string().trim().min(1).max(500),
  });
  return withRelay(async (relay) => {
    const client = await relay.directory.bySlug(slug);
    const hold = await placeHold(relay, { client, ...asked }, null);
    return { json: hold, text: lineFor(hold) };
  });
}

export function listHolds(given: Given): Promise<Report> {
  const { client } = parseGiven(given, { client: z.string() });
  return withRelay(async ({ database, directory }) => {
    const holds = await holdsOf(database, await directory.bySlug(client));
    return { json: { holds }, text: holds.map(lineFor).join('\n') || 'Nothing is on hold.' };
  });
}

export function endHold(given: Given): Promise<Report> {
  const { client, id } = parseGiven(given, { client: z.string(), id: z.string() });
  return withRelay(async (relay) => {
    await releaseHold(relay, { client: await relay.directory.bySlug(client), id }, null);
    return { json: { released: id }, text: 'The hold is released.' };
  });
}
