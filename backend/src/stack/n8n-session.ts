import { z } from 'zod';
import { RelayError } from '../support/index.ts';

export interface N8nLogin {
  email: string;
  password: string;
}

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** Calls the public API (`/api/v1/…`) or the editor's (`/rest/…`) and returns the parsed reply. */
export type N8nRequest = (method: Method, path: string, body?: unknown) => Promise<unknown>;

const KEY_LABEL = 'Relay';
const TIMEOUT_MS = 120_000;

/** The editor's API wraps every reply. It is internal, which is why n8n's version is pinned. */
export const editorReply = <Data extends z.ZodType>(data: Data) => z.object({ data });

const keyList = editorReply(
  z.object({ items: z.array(z.object({ id: z.string(), label: z.string() })) }),
);
const scopeList = editorReply(z.array(z.string()));
const newKey = editorReply(z.object({ rawApiKey: z.string() }));

/** Signs in as the owner. The API key lives in memory only, and replaces the last session's. */
export async function openSession(url: string, login: N8nLogin): Promise<N8nRequest> {
  const headers = new Headers({ 'content-type': 'application/json' });

  const request: N8nRequest = async (method, path, body) => {
    const call = `${method} ${path}`;
    const response = await fetch(new URL(path, url), {
      method,
      headers,
      body: body === undefined ? undefined : JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((cause: unknown) => {
      throw new RelayError(
        'n8n_unreachable',
        `n8n did not answer ${call}.`,
        `Check that it is still running at ${url}, and read n8n.log in its folder.`,
        { cause },
      );
    });
    const text = await response.text();
    if (!response.ok) {
      throw new RelayError(
        'n8n_refused',
        `n8n answered ${call} with ${response.status}: ${text.slice(0, 500)}`,
        'Correct what n8n names, then try again.',
      );
    }
    // n8n renews the session's cookie as it ages.
    const cookie = response.headers.getSetCookie().find((line) => line.startsWith('n8n-auth='));
    if (cookie) headers.set('cookie', cookie.replace(/;.*/, ''));
    const reply: unknown = text ? JSON.parse(text) : undefined;
    return reply;
  };

  await request('POST', '/rest/login', {
    emailOrLdapLoginId: login.email,
    password: login.password,
  });
  headers.set('x-n8n-api-key', await replaceApiKey(request));
  return request;
}

async function replaceApiKey(request: N8nRequest): Promise<string> {
  const keys = keyList.parse(await request('GET', `/rest/api-keys?label=${KEY_LABEL}`)).data.items;
  for (const { id, label } of keys) {
    if (label === KEY_LABEL) await request('DELETE', `/rest/api-keys/${id}`);
  }
  const scopes = scopeList.parse(await request('GET', '/rest/api-keys/scopes')).data;
  const key = { label: KEY_LABEL, scopes, expiresAt: null };
  return newKey.parse(await request('POST', '/rest/api-keys', key)).data.rawApiKey;
}
