import { z } from 'zod';
import type { OAuth2, TargetAuth } from '../clients/index.ts';
import {
  type Clock,
  MINUTE,
  type Problem,
  SECOND,
  after,
  problem,
  retryAfterMs,
} from '../support/index.ts';
import { type Headers, exchange } from './exchange.ts';

export type Login =
  | { kind: 'login'; headers: Headers }
  /** Nothing has been sent to the target. */
  | { kind: 'not_taken'; reason: Problem; waitMs: number };

export interface Authenticator {
  login(): Promise<Login>;
  /** Says that the target turned these headers down. True if the next login may do better. */
  forget(headers: Headers): boolean;
}

/** For a token that comes with no lifetime. One that ends sooner is replaced at its first 401. */
const ASSUMED_SECONDS = 15 * 60;
const PART_OF_LIFETIME_USED = 0.9;

const tokenReply = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.coerce.number().positive().catch(ASSUMED_SECONDS),
});

const basic = (user: string, password: string) =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

export function createAuthenticator(
  auth: TargetAuth | undefined,
  secret: string,
  timeoutMs: number,
  clock: Clock,
): Authenticator {
  if (!auth) return always({});
  if ('bearer' in auth) return always({ authorization: `Bearer ${secret}` });
  if ('header' in auth) return always({ [auth.header.name]: secret });
  if ('basic' in auth) return always({ authorization: basic(auth.basic.user, secret) });
  return clientCredentials(auth.oauth2, secret, timeoutMs, clock);
}

function always(headers: Headers): Authenticator {
  return { login: () => Promise.resolve({ kind: 'login', headers }), forget: () => false };
}

/** RFC 6749, section 4.4. Concurrent writes share one token, and one request for it. */
function clientCredentials(
  { url, client_id, scope, send_in }: OAuth2,
  secret: string,
  timeoutMs: number,
  clock: Clock,
): Authenticator {
  let token: { headers: Headers; renewAt: Date } | undefined;
  let asking: Promise<Login> | undefined;

  async function ask(): Promise<Login> {
    const askedAt = clock();
    const authorization = basic(encodeURIComponent(client_id), encodeURIComponent(secret));
    const form = new URLSearchParams({
      grant_type: 'client_credentials',
      ...(scope !== undefined && { scope }),
      ...(send_in === 'body' && { client_id, client_secret: secret }),
    });
    const reply = await exchange({
      url,
      method: 'POST',
      headers: {
        'content-type': 'application/x-www-form-urlencoded',
        ...(send_in === 'header' && { authorization }),
      },
      body: form.toString(),
      timeoutMs,
    });
    if (reply.kind !== 'replied') return noToken('did not answer', 0);

    const given = reply.status === 200 ? tokenReply.safeParse(reply.answer).data : undefined;
    if (!given) {
      const isPassing = reply.status >= 500 || reply.status === 429;
      const waitMs = isPassing ? retryAfterMs(reply.retryAfter, clock()) : MINUTE;
      return noToken(`gave no token (HTTP ${reply.status})`, waitMs);
    }
    const headers = { authorization: `Bearer ${given.access_token}` };
    token = { headers, renewAt: after(askedAt, given.expires_in * SECOND * PART_OF_LIFETIME_USED) };
    return { kind: 'login', headers };
  }

  return {
    async login() {
      if (token && clock() < token.renewAt) return { kind: 'login', headers: token.headers };
      return (asking ??= ask().finally(() => (asking = undefined)));
    },
    forget(headers) {
      if (token?.headers === headers) token = undefined;
      return true;
    },
  };
}

function noToken(what: string, waitMs: number): Login {
  const suggestion =
    'Relay tries again by itself. If it lasts, check the target’s oauth2 settings.';
  const reason = problem('token_failed', `The target’s token endpoint ${what}.`, suggestion);
  return { kind: 'not_taken', reason, waitMs };
}
