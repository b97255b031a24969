import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { z } from 'zod';
import type { Engine } from '../steps/index.ts';
import type { Queryable } from '../support/index.ts';
import type { Admission } from './admission.ts';
import type { Authenticator } from './authenticate.ts';
import { errorResponse } from './contract.ts';

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export interface RouteParts {
  /** Connected as the API's role, which cannot sign anything off. */
  database: Queryable;
  engine: Engine;
  auth: Authenticator;
  admission: Admission;
  /** How long a request waits for slow steps before it answers `working`. */
  answerWithinMs: number;
}

/** The schema of a route that takes an API key. */
export function described<Reply extends z.ZodType>(summary: string, reply: Reply) {
  return { summary, security: [{ apiKey: [] }], response: { 200: reply, default: errorResponse } };
}

export function takes<Body extends z.ZodType, Reply extends z.ZodType>(
  summary: string,
  body: Body,
  reply: Reply,
) {
  return { ...described(summary, reply), body };
}

export function executionOf(execution?: { id: string; workflowId: string }): string | null {
  if (!execution) return null;
  return [execution.workflowId, execution.id].map((id) => id.replace(/[^\w-]/g, '')).join('/');
}
