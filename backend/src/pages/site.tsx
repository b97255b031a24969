import { setImmediate } from 'node:timers/promises';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { z } from 'zod';
import { findSession } from '../access/index.ts';
import type { Audit } from '../audit/index.ts';
import type { Directory } from '../clients/index.ts';
import type { Ledger } from '../ledger/index.ts';
import type { Sources } from '../sources/index.ts';
import type { Clock, Database, Settings } from '../support/index.ts';
import { Viewing } from './kit/viewing.ts';
import { ROOT, to } from './paths.ts';
import { type Visitor, visitorOf } from './visitor.ts';

export interface PageParts {
  /** Connected as the database's owner, which can record a decision. */
  database: Database;
  audit: Audit;
  directory: Directory;
  ledger: Ledger;
  sources: Sources;
  clock: Clock;
  settings: Settings;
  masterKey: Buffer;
}

export const SESSION_COOKIE = 'relay_session';

// A review's form carries a whole answer. A stranger has only a sign-in form to send.
const MAX_FORM_BYTES = 8 * 1024 * 1024;
const MAX_OPEN_FORM_BYTES = 16 * 1024;

// PostgreSQL cannot store a NUL, and a repeated name is not something that these forms send.
const text = z.string().transform((value) => value.replaceAll('\0', ''));
const fields = z.record(z.string(), text.catch('')).catch({});
export type Fields = Partial<z.infer<typeof fields>>;

export interface Visit<Who = Visitor> {
  visitor: Who;
  params: Fields;
  query: Fields;
  form: Fields;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** A page, a page with a status, the address to go to next, or the bytes of a download. */
export type Answer = VNode | [status: number, page: VNode] | string | Buffer;
type Handler<Who> = (visit: Visit<Who>) => Answer | Promise<Answer>;

export type Site = ReturnType<typeof createSite>;

/** Adds pages. Unless one is added as `open`, it needs a login; every POST needs its form's token. */
export function createSite(scope: FastifyInstance, parts: PageParts) {
  const visitors = new WeakMap<FastifyRequest, Visitor>();
  const unfinished = new Set<Promise<unknown>>();
  scope.addHook('onClose', () => Promise.all(unfinished));

  /** Does work that the answer must not wait for. Its failure is logged. */
  function afterAnswering(request: FastifyRequest, work: () => Promise<void>): void {
    const finished = setImmediate()
      .then(work)
      .catch((fault: unknown) => {
        request.log.error({ fault }, 'work after an answer failed');
      })
      .finally(() => unfinished.delete(finished));
    unfinished.add(finished);
  }

  async function identify(request: FastifyRequest): Promise<Visitor | undefined> {
    if (visitors.has(request)) return visitors.get(request);
    const token = request.cookies[SESSION_COOKIE];
    const session = token && (await findSession(parts.database, token, parts.clock()));
    if (session) visitors.set(request, await visitorOf(session, parts.directory));
    return visitors.get(request);
  }

  function send(request: FastifyRequest, reply: FastifyReply, answer: Answer) {
    if (typeof answer === 'string') return reply.redirect(answer, 303);
    if (Buffer.isBuffer(answer)) return reply.send(answer);
    const [status, page] = Array.isArray(answer) ? answer : [200, answer];
    const viewing = {
      visitor: visitors.get(request),
      path: request.url,
      now: parts.clock(),
      formToken: reply.generateCsrf({ userInfo: formOwner(request) }),
    };
    const html = renderToString(<Viewing.Provider value={viewing}>{page}</Viewing.Provider>);
    return reply.status(status).type('text/html; charset=utf-8').send(`<!doctype html>${html}`);
  }

  const route =
    (method: 'GET' | 'POST', bodyLimit: number) =>
    (path: string, handler: Handler<Visitor | undefined>) =>
      scope.route({
        method,
        url: `${ROOT}${path}`,
        bodyLimit,
        preHandler: method === 'POST' ? scope.csrfProtection.bind(scope) : [],
        handler: async (request, reply) => {
          const visit = {
            visitor: await identify(request),
            params: fields.parse(request.params),
            query: fields.parse({ ...z.looseObject({}).parse(request.query) }),
            form: fields.parse({ ...z.looseObject({}).catch({}).parse(request.body) }),
          };
          return send(request, reply, await handler({ ...visit, request, reply }));
        },
      });

  const signedIn = (method: 'GET' | 'POST') => (path: string, handler: Handler<Visitor>) =>
    route(method, MAX_FORM_BYTES)(path, ({ visitor, ...visit }) => {
      if (!visitor)
        return to('/sign-in', { next: method === 'GET' ? visit.request.url : undefined });
      const isLockedOut = visitor.locked.length > 0 && visitor.memberships.length === 0;
      if (isLockedOut && !/^\/(account|sign-out)/.test(path)) return to('/account/authenticator');
      return handler({ ...visit, visitor });
    });

  return {
    ...parts,
    get: signedIn('GET'),
    post: signedIn('POST'),
    open: { get: route('GET', MAX_OPEN_FORM_BYTES), post: route('POST', MAX_OPEN_FORM_BYTES) },
    identify,
    send,
    afterAnswering,
  };
}

/** A form's token works only for the login that it was shown to. */
export function formOwner(request: FastifyRequest): string {
  return request.cookies[SESSION_COOKIE] ?? 'signed out';
}
