import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { drop, hold, isConnected, pause, setRetryAfter } from '../support/connection.ts';
import type { ApiSettings } from '../support/faults.ts';
import { createAttemptCounter, digest, randomFor } from '../support/random.ts';
import { createScript, matches, type Match, type Scriptable } from '../support/script.ts';
import { errorBody, type ApiError } from './api-error.ts';
import { realisticBehaviour, type ModelBehaviour } from './behaviours.ts';
import { createCallLog, type ModelCall } from './call-log.ts';
import { checkRequest } from './check-request.ts';
import { composeOutput, type Question } from './compose-output.ts';
import { judgeOutput } from './judge-output.ts';
import { measureUsage, messageBody } from './message.ts';
import { fingerprintOf, userTexts } from './request.ts';
import { createPromptCache, exactUsage } from './usage.ts';

const MAX_REQUEST_BYTES = 32 * 1024 * 1024;
const PROXY_PAGE = '<!doctype html><title>Sign in</title><p>Sign in to use this network.</p>';

export interface Model extends Scriptable<ModelBehaviour> {
  /** How long each answer takes. */
  latencyMs: number;
  /** The most calls that were under way at once. Set it to 0 to measure afresh. */
  peakConcurrency: number;
  readonly calls: readonly ModelCall[];
  callsWith(match: Match): ModelCall[];
  /** Counts calls for a question that already had a usable answer delivered. */
  secondAnswers(match?: Match): number;
}

interface Exchange {
  call: ModelCall;
  reply: FastifyReply;
  id: string;
}

function sendError(reply: FastifyReply, id: string, error: ApiError): FastifyReply {
  return reply
    .code(error.status)
    .header('request-id', `req_${id}`)
    .send(errorBody(error, `req_${id}`));
}

/** Serves the Messages API under `/anthropic`. */
export function serveModel(app: FastifyInstance, { seed, token, faults }: ApiSettings): Model {
  const script = createScript<ModelBehaviour>();
  const log = createCallLog();
  const countAttempt = createAttemptCounter();
  const meter = createPromptCache();
  let underWay = 0;

  const model: Model = {
    ...script.controls,
    latencyMs: 0,
    peakConcurrency: 0,
    calls: log.calls,
    callsWith: (match) => log.calls.filter((call) => matches(call.text, match)),
    secondAnswers: log.secondAnswers,
  };

  function settle({ call, reply }: Exchange, status: number): void {
    if (!isConnected(reply)) return;
    call.status = status;
    log.delivered(call);
  }

  function fail(exchange: Exchange, error: ApiError): FastifyReply {
    settle(exchange, error.status);
    return sendError(exchange.reply, exchange.id, error);
  }

  async function answer(exchange: Exchange, question: Question, behaviour?: ModelBehaviour) {
    const { call, reply, id } = exchange;
    const output = composeOutput(question, behaviour);
    const prompt = meter(question.request, question.traits.cacheMinimum);
    const measured = measureUsage(question, prompt.input, output);
    const usage = behaviour?.kind === 'usage' ? exactUsage(measured, behaviour.usage) : measured;
    Object.assign(call, { usage }, judgeOutput(question.request, output));

    if (model.latencyMs > 0) await pause(reply, model.latencyMs);
    if (behaviour?.kind === 'delay') await pause(reply, behaviour.ms);
    if (behaviour?.kind === 'gate') await hold(reply, behaviour.until);
    if (behaviour?.kind === 'hang') await hold(reply);
    prompt.store();
    if (behaviour?.kind === 'drop' || !isConnected(reply)) return drop(reply);

    settle(exchange, 200);
    const body = messageBody(`msg_${id}`, question.request.model, output, usage);
    return reply.header('request-id', `req_${id}`).send(body);
  }

  async function handle({ headers, body }: FastifyRequest, reply: FastifyReply) {
    const checked = checkRequest(headers, body, token);
    const call: ModelCall = {
      request: body,
      headers,
      text: checked.request ? userTexts(checked.request).join('\n') : JSON.stringify(body ?? null),
      fingerprint: checked.request ? fingerprintOf(checked.request) : digest(body),
      receivedAt: Date.now(),
      status: null,
      usage: null,
      delivered: false,
      usable: false,
    };
    log.received(call);
    const attempt = countAttempt(call.fingerprint);
    const exchange = { call, reply, id: digest(seed, call.fingerprint, attempt).slice(0, 24) };
    if (checked.error) return fail(exchange, checked.error);

    const behaviour =
      script.next(call.text) ??
      (faults === 'realistic' ? realisticBehaviour(randomFor(exchange.id)) : undefined);
    if (behaviour?.kind === 'error') {
      const reason = STATUS_CODES[behaviour.status] ?? 'Overloaded';
      setRetryAfter(reply, behaviour.retryAfter);
      const message = behaviour.echoPrompt ? `${reason}: ${call.text}` : reason;
      return fail(exchange, { ...behaviour, message });
    }
    if (behaviour?.kind === 'html_200') {
      settle(exchange, 200);
      return reply.type('text/html').send(PROXY_PAGE);
    }
    const wording = randomFor(seed, call.fingerprint).below(1_000_000) + attempt;
    return answer(exchange, { ...checked, wording }, behaviour);
  }

  void app.register(
    (api, _options, done) => {
      api.setErrorHandler<FastifyError>(({ statusCode = 500, message }, request, reply) =>
        sendError(reply, request.id, { status: statusCode === 415 ? 400 : statusCode, message }),
      );
      api.setNotFoundHandler((request, reply) =>
        sendError(reply, request.id, {
          status: 404,
          message: 'Only POST /v1/messages is simulated.',
        }),
      );
      api.post('/v1/messages', { bodyLimit: MAX_REQUEST_BYTES }, (request, reply) => {
        model.peakConcurrency = Math.max(model.peakConcurrency, ++underWay);
        return handle(request, reply).finally(() => underWay--);
      });
      done();
    },
    { prefix: '/anthropic' },
  );
  return model;
}
