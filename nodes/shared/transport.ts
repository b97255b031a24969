import {
  sleep,
  type IExecuteFunctions,
  type IHookFunctions,
  type IHttpRequestMethods,
  type ILoadOptionsFunctions,
  type IWebhookFunctions,
} from 'n8n-workflow';
import { z } from 'zod/v3';

import { zErrorResponse } from './api.gen';
import { toNodeError, toProblem, type Problem } from './problem';

export const CREDENTIAL_TYPE = 'relayBackendApi';

const REQUEST_TIMEOUT_MS = 120_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4_000;
const TRANSIENT_STATUSES = new Set([429, 502, 503, 504]);
const BUSY_CODES = new Set(['client_busy', 'backend_busy']);
const TRANSIENT_FAULTS = new Set([
  'EAI_AGAIN',
  'ECONNABORTED',
  'ECONNREFUSED',
  'ECONNRESET',
  'EHOSTUNREACH',
  'ENETUNREACH',
  // A stopped container's name does not resolve until it is back.
  'ENOTFOUND',
  'EPIPE',
  // The HTTP client's name for a reply that was cut short.
  'ERR_BAD_RESPONSE',
  'ETIMEDOUT',
]);

export type Caller = IExecuteFunctions | IHookFunctions | ILoadOptionsFunctions | IWebhookFunctions;

export interface Request<Body> {
  method: IHttpRequestMethods;
  path: string;
  body?: object;
  response: z.ZodType<Body, z.ZodTypeDef, unknown>;
  /** How long to keep trying after the first transient fault. Every route is safe to repeat. */
  retryForMs: number;
  /** How long instead while Relay itself says that it is busy, and so is getting through work. */
  whileBusyMs?: number;
}

interface Refusal {
  ok: false;
  problem: Problem;
  transient: boolean;
  retryAfterMs?: number;
}

export type Reply<Body> = { ok: true; body: Body } | Refusal;

const httpResponse = z.object({
  statusCode: z.number(),
  headers: z.object({ 'retry-after': z.coerce.number().nonnegative().catch(0) }),
  body: z.unknown(),
});

const networkFault = z.object({ httpCode: z.string() });

export async function request<Body>(caller: Caller, call: Request<Body>): Promise<Reply<Body>> {
  let outageSince: number | undefined;
  let busySince: number | undefined;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const reply = await requestOnce(caller, call);
    if (reply.ok || !reply.transient) return reply;

    // Jitter keeps executions that failed together from coming back together.
    const wait = (reply.retryAfterMs ?? 0) + pause * (0.5 + Math.random() / 2);
    const isBusy = BUSY_CODES.has(reply.problem.code) && call.retryForMs > 0;
    if (isBusy) outageSince = undefined;
    const deadline = isBusy
      ? (busySince ??= Date.now()) + (call.whileBusyMs ?? call.retryForMs)
      : (outageSince ??= Date.now()) + call.retryForMs;
    if (Date.now() + wait > deadline || isCancelled(caller)) return reply;
    await sleep(wait);
  }
}

/** For calls that have no items to route a failure by: dropdowns and subscriptions. */
export async function requestOrThrow<Body>(caller: Caller, call: Request<Body>): Promise<Body> {
  const reply = await request(caller, call);
  if (!reply.ok) throw toNodeError(caller.getNode(), reply.problem);
  return reply.body;
}

export const isCancelled = (caller: Caller): boolean =>
  'getExecutionCancelSignal' in caller && caller.getExecutionCancelSignal()?.aborted === true;

async function requestOnce<Body>(caller: Caller, call: Request<Body>): Promise<Reply<Body>> {
  let response: unknown;
  try {
    response = await caller.helpers.httpRequestWithAuthentication.call(caller, CREDENTIAL_TYPE, {
      method: call.method,
      url: call.path,
      body: call.body,
      json: true,
      timeout: REQUEST_TIMEOUT_MS,
      disableFollowRedirect: true,
      // n8n would replace the backend's explanation with a stock sentence for the status.
      ignoreHttpStatusErrors: true,
      returnFullResponse: true,
    });
  } catch (error) {
    return notAnswered(error);
  }

  const { statusCode, headers, body } = httpResponse.parse(response);
  const answer = statusCode < 300 ? call.response.safeParse(body) : undefined;
  if (answer?.success) return { ok: true, body: answer.data };
  return {
    ok: false,
    problem: zErrorResponse.safeParse(body).data?.error ?? unexpectedReply(statusCode),
    transient: TRANSIENT_STATUSES.has(statusCode),
    retryAfterMs: headers['retry-after'] * 1000,
  };
}

function notAnswered(error: unknown): Refusal {
  const fault = networkFault.safeParse(error).data?.httpCode;
  if (fault !== undefined && TRANSIENT_FAULTS.has(fault)) {
    const problem = {
      code: 'backend_unreachable',
      message: 'The Relay backend did not answer.',
      suggestion: `Check that it is running at the credential's base URL (the network reported ${fault}), then retry. Nothing is done twice.`,
    };
    return { ok: false, problem, transient: true };
  }
  const problem = {
    code: 'request_not_sent',
    message: `n8n could not call the Relay backend: ${toProblem(error).message}`,
    suggestion:
      'Choose a Relay credential in this node, and check that its connection test passes.',
  };
  return { ok: false, problem, transient: false };
}

export const unexpectedReply = (status: number): Problem => ({
  code: 'unexpected_reply',
  message: `The server answered HTTP ${status} with something that this node does not understand.`,
  suggestion:
    "Check that the credential's base URL leads to a running Relay backend, and that the nodes are of the same release.",
});
