import { finished } from 'node:stream/promises';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { type Problem, RelayError, problem, problemOf } from '../support/index.ts';
import { MAX_ITEMS_PER_REQUEST, MAX_REQUEST_BYTES } from './contract.ts';

const STATUS_BY_CODE = new Map([
  ['unauthorized', 401],
  ['forbidden', 403],
  ['unknown_process', 404],
  ['client_busy', 429],
  ['backend_busy', 503],
  ['shutting_down', 503],
]);

const SEE_OPENAPI = 'See /openapi.json for what the API takes.';

function refusalFor(error: FastifyError): [status: number, Problem] {
  if (error instanceof RelayError) {
    return [STATUS_BY_CODE.get(error.problem.code) ?? 400, error.problem];
  }
  if (hasZodFastifySchemaValidationErrors(error)) {
    const paths = error.validation.slice(0, 5).map(({ instancePath }) => instancePath);
    const suggestion = `Send from 1 to ${MAX_ITEMS_PER_REQUEST} items. ${SEE_OPENAPI}`;
    return [
      400,
      problem('bad_request', `The request is wrong at ${paths.join(', ')}.`, suggestion),
    ];
  }
  const { statusCode = 500 } = error;
  if (statusCode === 413) {
    const message = `The request is larger than ${MAX_REQUEST_BYTES / 2 ** 20} MB.`;
    return [413, problem('too_large', message, 'Send fewer or smaller items at once.')];
  }
  if (statusCode < 500) {
    return [statusCode, problem('bad_request', 'The request’s body is not JSON.', SEE_OPENAPI)];
  }
  return [503, problemOf(error)];
}

/** n8n saves error bodies with the execution, so no library's message is passed on. */
export async function refuse(error: FastifyError, request: FastifyRequest, reply: FastifyReply) {
  const [status, cause] = refusalFor(error);
  if (status >= 500 && !(error instanceof RelayError)) {
    request.log.error({ fault: error }, 'request failed');
  }
  if (status === 429 || status >= 500) {
    reply.header('retry-after', 1);
    // Closing a connection under an upload would lose this answer, so the rest is thrown away first.
    if (!reply.raw.shouldKeepAlive) await finished(request.raw.resume()).catch(() => undefined);
  }
  return reply.status(status).send({ error: cause });
}

export function refuseUnknownRoute(_request: FastifyRequest, reply: FastifyReply): void {
  void reply
    .status(404)
    .send({ error: problem('not_found', 'There is no such route.', SEE_OPENAPI) });
}
