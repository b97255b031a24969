import { sleep } from 'n8n-workflow';
import type { z } from 'zod/v3';

import type { zWorking } from './api.gen';
import { chunk } from './chunk';
import { failed, isFailed, type Failed, type Problem } from './problem';
import { isCancelled, request, unexpectedReply, type Caller } from './transport';

// The backend takes 96 MB a request, which leaves room for the rest of the body.
const MAX_ITEM_MB = 95;
export const WORKING_PAUSE_MS = 200;
export const WORKING_LIMIT_MS = 15 * 60_000;

type Working = z.infer<typeof zWorking>;

/** The results of a route that an item can be routed by. */
export type Settled<Response extends z.ZodType<{ results: unknown[] }>> = Exclude<
  z.infer<Response>['results'][number],
  Working | Failed
>;

export interface Batch<Result> {
  path: string;
  /** The part of the body that all items have in common. */
  shared: object;
  response: z.ZodType<{ results: (Result | Working | Failed)[] }, z.ZodTypeDef, unknown>;
  retryForMs: number;
}

interface Entry<Result> {
  item: object;
  bytes: number;
  result: Result | Working | Failed;
}

const TOO_LARGE: Problem = {
  code: 'too_large',
  message: `The item is larger than the ${MAX_ITEM_MB} MB that Relay takes in one request.`,
  suggestion: 'Remove its attachments, or handle it by hand.',
};

const STILL_WORKING: Problem = {
  code: 'still_working',
  message: 'Relay was still working on this item when the node stopped waiting.',
  suggestion: 'Retry the execution to collect the result. The work is not done twice.',
};

const isWorking = (result: object): result is Working =>
  'outcome' in result && result.outcome === 'working';

/** Gives one settled result per item, in order. An item that has already failed is not sent. */
export async function sendBatch<Result extends object>(
  caller: Caller,
  batch: Batch<Result>,
  items: (object | Failed)[],
): Promise<(Result | Failed)[]> {
  const entries = items.map(toEntry<Result>);
  const unsettled = () => entries.filter((entry) => isWorking(entry.result));

  await sendRound(caller, batch, unsettled());
  const deadline = Date.now() + WORKING_LIMIT_MS;
  while (unsettled().length > 0 && Date.now() < deadline && !isCancelled(caller)) {
    await sleep(WORKING_PAUSE_MS);
    await sendRound(caller, batch, unsettled());
  }
  return entries.map(({ result }) => (isWorking(result) ? failed(STILL_WORKING) : result));
}

function toEntry<Result>(item: object): Entry<Result> {
  if (isFailed(item)) return { item, bytes: 0, result: item };
  const bytes = Buffer.byteLength(JSON.stringify(item));
  const fits = bytes <= MAX_ITEM_MB * 1024 * 1024;
  return { item, bytes, result: fits ? { outcome: 'working' } : failed(TOO_LARGE) };
}

async function sendRound<Result>(
  caller: Caller,
  { shared, ...route }: Batch<Result>,
  entries: Entry<Result>[],
): Promise<void> {
  const chunks = chunk(entries);
  for (const [position, sent] of chunks.entries()) {
    const body = { ...shared, items: sent.map((entry) => entry.item) };
    const reply = await request(caller, {
      ...route,
      method: 'POST',
      body,
      whileBusyMs: WORKING_LIMIT_MS,
    });
    if (reply.ok) {
      for (const [index, entry] of sent.entries()) {
        entry.result = reply.body.results[index] ?? failed(unexpectedReply(200));
      }
      continue;
    }
    // An outage has been waited out once already. Waiting again for each chunk has no bound.
    const affected = reply.transient ? chunks.slice(position).flat() : sent;
    for (const entry of affected) entry.result = failed(reply.problem);
    if (reply.transient) return;
  }
}
