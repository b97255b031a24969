import type { IncomingHttpHeaders } from 'node:http';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { drop } from '../support/connection.ts';

export const MAX_REQUEST_BYTES = 32 * 1024 * 1024;

/** A request as it reached Bedrock or the local server, refused or not. */
export interface HostRequest {
  url: string;
  headers: IncomingHttpHeaders;
  body: unknown;
}

const messageSchema = z.looseObject({
  id: z.string(),
  content: z.array(z.looseObject({ text: z.string().optional() })),
  stop_reason: z.string(),
  usage: z.looseObject({
    input_tokens: z.number(),
    output_tokens: z.number(),
    cache_read_input_tokens: z.number().nullish(),
  }),
});
export type Message = z.infer<typeof messageSchema>;

const errorSchema = z.object({ error: z.object({ message: z.string() }) });

export interface Dialect {
  answer(message: Message): object;
  error(message: string, status: number): object;
}

/**
 * Puts a question to the simulated model and words its reply as another host would, so that one
 * script and one log of calls serve every host. It goes over a socket, which a script can drop.
 */
export async function forward(
  reply: FastifyReply,
  token: string,
  question: object,
  dialect: Dialect,
): Promise<FastifyReply> {
  const callerLeft = new AbortController();
  reply.raw.once('close', () => {
    callerLeft.abort();
  });
  const response = await fetch(`${reply.server.listeningOrigin}/anthropic/v1/messages`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      'anthropic-version': '2026-10-21',
      'content-type': 'application/json',
    },
    body: JSON.stringify(question),
    signal: callerLeft.signal,
  }).catch(() => undefined);
  if (!response) return drop(reply);

  const { status, headers } = response;
  if (headers.get('content-type')?.includes('html')) {
    return reply.type('text/html').send(await response.text());
  }
  const body: unknown = await response.json();
  if (response.ok) return reply.send(dialect.answer(messageSchema.parse(body)));
  if (headers.has('retry-after')) reply.header('retry-after', headers.get('retry-after'));
  return reply.code(status).send(dialect.error(errorSchema.parse(body).error.message, status));
}
