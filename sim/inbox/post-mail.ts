import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_BACKOFF_MS = 50;
const LONGEST_BACKOFF_MS = 1000;
const TIMEOUT_MS = 30_000;

export interface Webhook {
  to: string;
  headers?: Record<string, string>;
}

/** Posts once. Says what went wrong, or nothing if the mail was acknowledged. */
async function post({ to, headers }: Webhook, raw: string, signal: AbortSignal) {
  // Built outside the try: no retry mends a malformed address or header.
  const request = new Request(to, { method: 'POST', headers, body: raw, redirect: 'manual' });
  request.headers.set('content-type', 'message/rfc822');
  try {
    const response = await fetch(request, {
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    await response.body?.cancel();
    return response.ok ? undefined : `The webhook answered ${response.status}.`;
  } catch {
    signal.throwIfAborted();
    return 'The webhook did not answer.';
  }
}

/** Posts until a 2xx comes back, as an inbound-mail service does. */
export async function postUntilAcknowledged(
  webhook: Webhook,
  raw: string,
  signal: AbortSignal,
  onFailure: (reason: string) => void,
): Promise<void> {
  for (let wait = FIRST_BACKOFF_MS; ; wait = Math.min(2 * wait, LONGEST_BACKOFF_MS)) {
    const failure = await post(webhook, raw, signal);
    if (failure === undefined) return;
    onFailure(failure);
    await sleep(wait, undefined, { signal });
  }
}
