import pLimit from 'p-limit';
import { Agent, request } from 'undici';
import type { HttpTarget } from '../clients/index.ts';
import {
  type Clock,
  type JsonObject,
  MINUTE,
  type Problem,
  SECOND,
  failedToConnect,
  jsonSchema,
  problem,
  retryAfterMs,
  valueAt,
} from '../support/index.ts';

export type Sent =
  | { kind: 'written'; targetId: string | null }
  /** `not_taken`: it did not happen, and may later. `unknown`: it may have happened. */
  | { kind: 'not_taken' | 'unknown'; reason: Problem; waitMs: number }
  /** Sending it again would not help. After a redirect, it may have happened all the same. */
  | { kind: 'refused' | 'redirected'; reason: Problem };

export type TargetConnection = ReturnType<typeof connectTarget>;

const MAX_REPLY_BYTES = 4 * 1024 * 1024;
const WILL_RETRY = 'Relay tries again by itself when that is safe.';
const dispatcher = new Agent({ maxResponseSize: MAX_REPLY_BYTES });

export function connectTarget(target: HttpTarget, token: string | undefined, clock: Clock) {
  const timeoutMs = Math.ceil(target.timeout_seconds * SECOND);
  const { once } = target;

  /** One request. Redirects are not followed, and the target's words are never kept. */
  async function send(key: string, body: JsonObject): Promise<Sent> {
    try {
      const reply = await request(target.url, {
        dispatcher,
        method: target.method,
        headers: {
          'content-type': 'application/json',
          ...(token !== undefined && { authorization: `Bearer ${token}` }),
          ...(once.by === 'idempotency_key' && { [once.header]: key }),
        },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(timeoutMs),
      });
      // The status alone says what happened, even if the rest of the reply is lost.
      const answer = await reply.body.json().catch(() => null);
      if (reply.statusCode < 300) return { kind: 'written', targetId: idIn(answer, target) };
      const waitMs = retryAfterMs(reply.headers['retry-after'], clock());
      return readStatus(reply.statusCode, waitMs, target);
    } catch (error) {
      if (failedToConnect(error)) {
        const message = 'Relay could not connect to the target.';
        const reason = problem('target_unreachable', message, WILL_RETRY);
        return { kind: 'not_taken', reason, waitMs: 0 };
      }
      const reason = problem('reply_lost', 'The target’s reply did not arrive.', WILL_RETRY);
      return { kind: 'unknown', reason, waitMs: 0 };
    }
  }

  return { send, timeoutMs, whenFree: pLimit(target.concurrency) };
}

function idIn(answer: unknown, target: HttpTarget): string | null {
  return asTargetId(valueAt(jsonSchema.catch(null).parse(answer), target.id_from.split('.')));
}

/** An id stands in the ledger unencrypted, so text that does not look like one is left out. */
export function asTargetId(value: unknown): string | null {
  const id = typeof value === 'number' ? String(value) : value;
  return typeof id === 'string' && /^[!-~]{1,255}$/.test(id) ? id : null;
}

function readStatus(status: number, waitMs: number, { once }: HttpTarget): Sent {
  const answered = (code: string, what: string, suggestion: string) =>
    problem(code, `The target ${what} (HTTP ${status}).`, suggestion);

  if (status < 400) {
    const reason = answered(
      'target_redirected',
      'redirected',
      'Put its final address in client.yaml.',
    );
    return { kind: status === 307 || status === 308 ? 'refused' : 'redirected', reason };
  }
  // With a key, 409 means that an earlier attempt is still being worked on.
  if (status >= 500 || (status === 409 && once.by === 'idempotency_key')) {
    return { kind: 'unknown', reason: answered('target_failed', 'failed', WILL_RETRY), waitMs };
  }
  if (status === 408 || status === 425 || status === 429) {
    return { kind: 'not_taken', reason: answered('target_busy', 'is busy', WILL_RETRY), waitMs };
  }
  if (status === 401 || status === 403) {
    const reason = answered(
      'target_key_refused',
      'refused Relay’s key',
      `Check its secret. ${WILL_RETRY}`,
    );
    return { kind: 'not_taken', reason, waitMs: MINUTE };
  }
  const suggestion = 'Check the target’s address and what it requires, then replay the run.';
  return { kind: 'refused', reason: answered('target_refused', 'refused the write', suggestion) };
}
