import { Readable } from 'node:stream';
import { Agent, request } from 'undici';
import { type Json, jsonSchema } from '../support/index.ts';

export type Headers = Record<string, string>;

export interface Outgoing {
  url: string;
  method: string;
  headers: Headers;
  body?: string;
  timeoutMs: number;
  /** Asked once there is a connection, as the last thing before the body is sent. */
  mayStart?: () => boolean;
}

export type Reply =
  | { kind: 'replied'; status: number; retryAfter: unknown; answer: Json }
  /** `unsent`: none of the body left this machine. `lost`: it did, and no reply came. */
  | { kind: 'unsent' | 'lost' };

const MAX_REPLY_BYTES = 4 * 1024 * 1024;
const dispatcher = new Agent({ maxResponseSize: MAX_REPLY_BYTES });

/** One request to a client's system. It is never repeated, and a redirect is not followed. */
export async function exchange(outgoing: Outgoing): Promise<Reply> {
  const { url, method, headers, body, timeoutMs, mayStart = () => true } = outgoing;
  const progress = { hasStarted: false, hasEnded: false };

  // undici asks for the body only once it is connected, so this knows whether any was sent.
  function* whenConnected(text: string) {
    if (progress.hasEnded || !mayStart()) throw new Error('The request may no longer start.');
    progress.hasStarted = true;
    yield Buffer.from(text);
  }

  try {
    const reply = await request(url, {
      dispatcher,
      method,
      headers: {
        accept: 'application/json',
        'user-agent': 'Relay',
        ...(body !== undefined && {
          'content-type': 'application/json',
          'content-length': String(Buffer.byteLength(body)),
        }),
        ...headers,
      },
      body: body === undefined ? null : Readable.from(whenConnected(body), { objectMode: false }),
      signal: AbortSignal.timeout(timeoutMs),
    });
    // The status alone says what happened, even if the rest of the reply is lost.
    const answer = jsonSchema.catch(null).parse(await reply.body.json().catch(() => null));
    const retryAfter = reply.headers['retry-after'];
    return { kind: 'replied', status: reply.statusCode, retryAfter, answer };
  } catch {
    progress.hasEnded = true;
    return { kind: progress.hasStarted ? 'lost' : 'unsent' };
  }
}
