import { z } from 'zod';
import {
  HOUR,
  MINUTE,
  type Problem,
  failedToConnect,
  problem,
  retryAfterMs,
  systemCodeOf,
} from '../support/index.ts';
import { NOT_PRIVATE } from './private-network.ts';
import { type Reading, hopeless, tooLong } from './read-answer.ts';
import { HttpFailure } from './transport.ts';

/** No answer came, through no fault of the item. It does not count against the step's attempts. */
export interface Unavailable {
  kind: 'unavailable';
  reason: Problem;
  waitMs: number;
  /** The provider may have done the work, and charged for it. */
  replyLost: boolean;
}

const WILL_RETRY = 'Relay tries again by itself and continues the run through Relay Trigger.';

export function unavailable(code: string, message: string, waitMs = 0, remedy = ''): Unavailable {
  const reason = problem(code, message, `${remedy} ${WILL_RETRY}`.trim());
  return { kind: 'unavailable', reason, waitMs, replyLost: false };
}

export function replyLost(): Unavailable {
  const message = 'The model provider’s reply timed out or did not arrive whole.';
  return { ...unavailable('reply_lost', message), replyLost: true };
}

const errorDetail = z.object({
  message: z.string().catch(''),
  details: z.object({ error_code: z.string() }).optional().catch(undefined),
});
// Bedrock and some local servers put it at the top.
const errorBody = z.union([
  z.object({ error: errorDetail }).transform(({ error }) => error),
  errorDetail,
]);

const TOO_LONG =
  /^(prompt|input) is too long|exceeds the available context|maximum context length/i;

/** The provider's own message can echo the prompt, so it is read here and goes no further. */
export function readFailure(error: unknown, now: Date): Reading | Unavailable {
  if (!(error instanceof HttpFailure)) return readSilence(error);

  const { status } = error;
  const detail = errorBody.safeParse(error.body).data;
  const message = detail?.message.slice(0, 200) ?? '';
  const waitMs = retryAfterMs(error.retryAfter, now);
  // A limit that the customer set comes as a 400, and a tier's limit as a 429.
  const isOutOfCredit =
    status === 402 ||
    detail?.details?.error_code.endsWith('spend_limit_reached') === true ||
    (status === 400 && /usage limit|spend limit|credit balance/i.test(message));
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
  // 424 is Bedrock's word for a fault in the model.
  if ([408, 409, 424].includes(status) || status >= 500) {
    const failed = unavailable(
      'provider_failed',
      `The model provider failed (HTTP ${status}).`,
      waitMs,
    );
    return { ...failed, replyLost: status === 504 };
  }
  if (status === 413 || TOO_LONG.test(message)) return tooLong();
  return hopeless(
    'request_refused',
    `The model provider refused the request (HTTP ${status}).`,
    'Check that the step’s model takes its effort and the policy’s region, then replay the run.',
  );
}

function readSilence(error: unknown): Unavailable {
  if (systemCodeOf(error) === NOT_PRIVATE) {
    const cause = 'The local provider’s name leads to a public address, so nothing was sent.';
    return unavailable(
      'provider_not_local',
      cause,
      MINUTE,
      'Correct its url, or the name’s record.',
    );
  }
  if (!failedToConnect(error)) return replyLost();
  return unavailable('provider_unreachable', 'Relay could not connect to the model provider.');
}
