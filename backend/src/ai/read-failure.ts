import { APIError } from '@anthropic-ai/sdk';
import { z } from 'zod';
import {
  HOUR,
  MINUTE,
  type Problem,
  failedToConnect,
  problem,
  retryAfterMs,
} from '../support/index.ts';
import { type Reading, hopeless, tooLong } from './read-answer.ts';

/** No answer came, through no fault of the item. It does not count against the step's attempts. */
export interface Unavailable {
  kind: 'unavailable';
  reason: Problem;
  waitMs: number;
  /** The provider may have done the work, and charged for it. */
  replyLost: boolean;
}

const WILL_RETRY = 'Relay tries again by itself and continues the run through Relay Trigger.';

function unavailable(code: string, message: string, waitMs = 0, remedy = ''): Unavailable {
  const reason = problem(code, message, `${remedy} ${WILL_RETRY}`.trim());
  return { kind: 'unavailable', reason, waitMs, replyLost: false };
}

export function replyLost(): Unavailable {
  const message = 'The model provider’s reply timed out or did not arrive whole.';
  return { ...unavailable('reply_lost', message), replyLost: true };
}

const errorBody = z.object({
  error: z.object({
    message: z.string().catch(''),
    details: z.object({ error_code: z.string() }).optional().catch(undefined),
  }),
});
const httpFailure = z.object({
  status: z.number(),
  headers: z.instanceof(Headers),
  error: errorBody.optional().catch(undefined),
});

/** The provider's own message can echo the prompt, so it is read here and goes no further. */
export function readFailure(error: unknown, now: Date): Reading | Unavailable {
  const failure = error instanceof APIError ? httpFailure.safeParse(error).data : undefined;
  if (!failure) {
    if (!failedToConnect(error)) return replyLost();
    return unavailable('provider_unreachable', 'Relay could not connect to the model provider.');
  }

  const { status } = failure;
  const { message = '', details } = failure.error?.error ?? {};
  const waitMs = retryAfterMs(failure.headers.get('retry-after'), now);
  // A limit that the customer set comes as a 400, and a tier's limit as a 429.
  const isOutOfCredit =
    status === 402 ||
    details?.error_code.endsWith('spend_limit_reached') === true ||
    (status === 400 && /usage limit|spend limit|credit balance/i.test(message.slice(0, 200)));
  if (isOutOfCredit) {
    const cause = 'The account with the model provider has reached its spending limit.';
    return unavailable('spend_limit', cause, HOUR, 'Raise the limit or add credit.');
  }
  if (status === 401 || status === 403) {
    const cause = `The model provider refused Relay’s key (HTTP ${status}).`;
    return unavailable('provider_key_refused', cause, MINUTE, 'Check the provider’s secret.');
  }
  if (status === 404) {
    const cause = 'The model provider does not know this model or address (HTTP 404).';
    return unavailable('model_not_found', cause, MINUTE, 'Check the model and the provider’s url.');
  }
  if (status === 429) {
    return unavailable('rate_limited', 'The model provider asked Relay to slow down.', waitMs);
  }
  if (status === 408 || status === 409 || status >= 500) {
    const failed = unavailable(
      'provider_failed',
      `The model provider failed (HTTP ${status}).`,
      waitMs,
    );
    return { ...failed, replyLost: status === 504 };
  }
  if (status === 413 || message.startsWith('prompt is too long')) return tooLong();
  return hopeless(
    'request_refused',
    `The model provider refused the request (HTTP ${status}).`,
    'Check that the step’s model takes its effort and the policy’s region, then replay the run.',
  );
}
