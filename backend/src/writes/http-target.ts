import pLimit from 'p-limit';
import { type HttpTarget, type Lookup, mapTemplates } from '../clients/index.ts';
import { type Clock, type JsonObject, SECOND, problem } from '../support/index.ts';
import { createAuthenticator } from './authenticate.ts';
import { type Headers, type Outgoing, exchange } from './exchange.ts';
import { asIdentifier, fillAddress } from './fill-address.ts';
import { readPath, withPath } from './paths.ts';
import { NOT_SENT, type Sent, readReply } from './read-reply.ts';
import { type Found, readSearch } from './read-search.ts';

export type TargetConnection = ReturnType<typeof connectTarget>;

interface Delivery {
  /** The write's key. It is also the idempotency key, and what a search looks for. */
  reference: string;
  body: JsonObject;
  login: Headers;
  mayStart: () => boolean;
}

const UNIDENTIFIED: Sent = {
  kind: 'refused',
  reason: problem(
    'unfit_value',
    'The value that identifies this record is missing, or cannot stand in an address.',
    'Nothing was sent. Enter this record by hand.',
  ),
};

export function connectTarget(target: HttpTarget, secret: string, clock: Clock) {
  const timeoutMs = Math.ceil(target.timeout_seconds * SECOND);
  const authenticator = createAuthenticator(target.auth, secret, timeoutMs, clock);
  const { once, method, reference_field } = target;

  async function request(outgoing: Omit<Outgoing, 'timeoutMs'>, login: Headers) {
    const headers = { ...outgoing.headers, ...login };
    const reply = await exchange({ ...outgoing, headers, timeoutMs });
    const isRefused = reply.kind === 'replied' && reply.status === 401;
    return { reply, hasNewLogin: isRefused && authenticator.forget(login) };
  }

  async function send({ reference, body: built, login, mayStart }: Delivery): Promise<Sent> {
    const body = reference_field ? withPath(built, reference_field.split('.'), reference) : built;
    const url = fillAddress(target.url, { reference, body });
    // An upsert with nothing to match on is a plain create, which must not be repeated.
    const isUnmatched =
      once.by === 'upsert' && once.field && !asIdentifier(readPath(body, once.field));
    if (url === undefined || isUnmatched) return UNIDENTIFIED;

    const headers = once.by === 'idempotency_key' ? { [once.header]: reference } : {};
    const outgoing = { url, method, headers, body: JSON.stringify(body), mayStart };
    const { reply, hasNewLogin } = await request(outgoing, login);
    if (reply.kind === 'unsent' && !mayStart()) return NOT_SENT;
    return readReply(reply, target, hasNewLogin, clock());
  }

  async function search(lookup: Lookup, reference: string): Promise<Found> {
    const login = await authenticator.login();
    if (login.kind !== 'login') return { ...login, kind: 'failed' };
    const fill = (pieces: unknown[]) =>
      pieces.map((piece) => (typeof piece === 'string' ? piece : reference)).join('');
    const body =
      lookup.body && JSON.stringify(mapTemplates(lookup.body, ({ pieces }) => fill(pieces)));
    const url = fillAddress(lookup.url, { reference }) ?? lookup.url;
    const { reply } = await request(
      { url, method: body ? 'POST' : 'GET', headers: {}, body },
      login.headers,
    );
    return readSearch(reply, lookup, reference, clock());
  }

  const login = () => authenticator.login();
  return { login, send, search, whenFree: pLimit(target.concurrency) };
}
