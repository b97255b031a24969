import type { Lookup } from '../clients/index.ts';
import { type Problem, problem, retryAfterMs } from '../support/index.ts';
import type { Reply } from './exchange.ts';
import { asTargetId, readPath } from './paths.ts';

export type Found =
  | { kind: 'found'; targetId: string | null }
  | { kind: 'absent' }
  /** `failed` may pass. `unfit` will not, until someone mends the look-up. */
  | { kind: 'failed' | 'unfit'; reason: Problem; waitMs: number };

const PASSING = [401, 403, 408, 425, 429];

function failed(what: string, waitMs: number): Found {
  const message = `The target’s search ${what}.`;
  const reason = problem('search_failed', message, 'Relay searches again by itself.');
  return { kind: 'failed', reason, waitMs };
}

function unfit(what: string): Found {
  const suggestion = 'Correct the target’s look-up in client.yaml. Relay then searches again.';
  const reason = problem('search_unfit', `The target’s search ${what}.`, suggestion);
  return { kind: 'unfit', reason, waitMs: 0 };
}

/** Only an empty list means absent, and only a result that shows the reference is the write. */
export function readSearch(reply: Reply, lookup: Lookup, reference: string, now: Date): Found {
  if (reply.kind !== 'replied') return failed('did not answer', 0);
  const { status, answer } = reply;
  if (status >= 500 || PASSING.includes(status)) {
    return failed(`failed (HTTP ${status})`, retryAfterMs(reply.retryAfter, now));
  }
  if (status !== 200) return unfit(`was refused (HTTP ${status})`);
  if (answer === null) return failed('gave no JSON', 0);

  const results = lookup.results_from ? readPath(answer, lookup.results_from) : answer;
  if (!Array.isArray(results)) return unfit('gave no list where results_from says');
  if (results.length === 0) return { kind: 'absent' };
  // A search that ignores a misspelt filter gives other people's records.
  const ours = results.find((result) => JSON.stringify(result).includes(reference));
  if (ours === undefined) return unfit('gave records that do not show the reference');
  return { kind: 'found', targetId: asTargetId(readPath(ours, lookup.id_from)) };
}
