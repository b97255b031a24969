import type { HttpTarget } from '../clients/index.ts';
import { MINUTE, type Problem, problem, retryAfterMs } from '../support/index.ts';
import type { Reply } from './exchange.ts';
import { asTargetId, readPath } from './paths.ts';

export type Sent =
  | { kind: 'written'; targetId: string | null }
  /** `not_taken`: it did not happen, and may later. `unknown`: it may have happened. */
  | { kind: 'not_taken' | 'unknown'; reason: Problem; waitMs: number }
  /** Sending it again would not help. If `unclear`, it may have happened all the same. */
  | { kind: 'refused' | 'unclear'; reason: Problem };

const WILL_RETRY = 'Relay tries again by itself when that is safe.';

export const NOT_SENT: Sent = {
  kind: 'not_taken',
  reason: problem('send_abandoned', 'The backend was held up, and did not send.', WILL_RETRY),
  waitMs: 0,
};

/** What a reply says about a write. The target's own words are never kept. */
export function readReply(reply: Reply, target: HttpTarget, hasNewLogin: boolean, now: Date): Sent {
  if (reply.kind !== 'replied') {
    const [kind, code, message] =
      reply.kind === 'unsent'
        ? (['not_taken', 'target_unreachable', 'Relay could not connect to the target.'] as const)
        : (['unknown', 'reply_lost', 'The target’s reply did not arrive.'] as const);
    return { kind, reason: problem(code, message, WILL_RETRY), waitMs: 0 };
  }
  const { status, answer } = reply;
  const waitMs = retryAfterMs(reply.retryAfter, now);
  const answered = (code: string, what: string, suggestion: string) =>
    problem(code, `The target ${what} (HTTP ${status}).`, suggestion);

  if (status === 207) {
    const suggestion = 'Look for the record in the target.';
    return { kind: 'unclear', reason: answered('target_unclear', 'reported errors', suggestion) };
  }
  if (status < 300) {
    return { kind: 'written', targetId: asTargetId(readPath(answer, target.id_from)) };
  }
  if (status === 300) {
    const suggestion = 'Merge them in the target, then replay the run.';
    const reason = answered('target_ambiguous', 'has several records that match', suggestion);
    return { kind: 'refused', reason };
  }
  if (status < 400) {
    const suggestion = 'Put its final address in client.yaml.';
    const reason = answered('target_redirected', 'redirected', suggestion);
    return { kind: status === 307 || status === 308 ? 'refused' : 'unclear', reason };
  }
  // With a key, 409 means that an earlier attempt is still being worked on.
  if (status >= 500 || (status === 409 && target.once.by === 'idempotency_key')) {
    return { kind: 'unknown', reason: answered('target_failed', 'failed', WILL_RETRY), waitMs };
  }
  if (status === 408 || status === 425 || status === 429) {
    return { kind: 'not_taken', reason: answered('target_busy', 'is busy', WILL_RETRY), waitMs };
  }
  if (status === 401 || status === 403) {
    const suggestion = `Check its secret. ${WILL_RETRY}`;
    const reason = answered('target_key_refused', 'refused Relay’s key', suggestion);
    return { kind: 'not_taken', reason, waitMs: hasNewLogin ? 0 : MINUTE };
  }
  const suggestion = 'Check the target’s address and what it requires, then replay the run.';
  return { kind: 'refused', reason: answered('target_refused', 'refused the write', suggestion) };
}
