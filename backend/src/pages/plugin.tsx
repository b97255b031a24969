import cookie from '@fastify/cookie';
import csrfProtection from '@fastify/csrf-protection';
import formbody from '@fastify/formbody';
import helmet from '@fastify/helmet';
import staticFiles from '@fastify/static';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import {
  type Problem,
  RelayError,
  keyedHash,
  packageFile,
  problem,
  problemOf,
} from '../support/index.ts';
import { accountRoutes } from './account/routes.ts';
import { ProblemPage } from './kit/problem-page.tsx';
import { ROOT, to } from './paths.ts';
import { workRoutes } from './routes.ts';
import { type PageParts, createSite, formOwner } from './site.tsx';
import { notFound } from './visitor.ts';

/** The pages that people use, as a Fastify plugin. An API key means nothing here. */
export async function pages(scope: FastifyInstance, parts: PageParts): Promise<void> {
  const secure = parts.settings.publicUrl?.startsWith('https:') ?? false;
  const cookieOptions = { path: ROOT, httpOnly: true, sameSite: 'lax', secure } as const;

  await scope.register(helmet, {
    strictTransportSecurity: secure,
    frameguard: { action: 'deny' },
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: "'none'",
        styleSrc: "'self'",
        scriptSrc: "'self'",
        imgSrc: "'self'",
        formAction: "'self'",
        baseUri: "'none'",
        frameAncestors: "'none'",
      },
    },
  });
  await scope.register(cookie, { parseOptions: cookieOptions });
  await scope.register(formbody);
  await scope.register(csrfProtection, {
    cookieKey: 'relay_forms',
    cookieOpts: cookieOptions,
    getUserInfo: formOwner,
    csrfOpts: { hmacKey: keyedHash(parts.masterKey, 'forms') },
  });

  const site = createSite(scope, parts);
  async function refuse(
    request: FastifyRequest,
    reply: FastifyReply,
    [status, why]: [number, Problem],
  ) {
    // Only for the masthead. The fault being reported may be the database's.
    await site.identify(request).catch(() => undefined);
    return site.send(request, reply, [status, <ProblemPage problem={why} />]);
  }

  scope.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    if (isForeignForm(request)) await refuse(request, reply, [403, BAD_FORM]);
  });
  scope.setErrorHandler((error: FastifyError, request, reply) => {
    const refusal = refusalOf(error);
    if (refusal[0] === 500) request.log.error({ fault: error }, 'page failed');
    return refuse(request, reply, refusal);
  });
  scope.setNotFoundHandler((request, reply) => refuse(request, reply, refusalOf(notFound())));

  await scope.register(staticFiles, {
    root: packageFile('assets'),
    prefix: to('/assets/'),
    // Their names hold no version, so after a while a browser asks whether they have changed.
    setHeaders: (reply) => void reply.header('cache-control', 'public, max-age=600'),
  });
  for (const path of ['/', ROOT]) scope.get(path, (_request, reply) => reply.redirect(to('/')));
  for (const addRoutes of [accountRoutes, workRoutes]) addRoutes(site);
}

const BAD_FORM = problem(
  'bad_form',
  'The form was out of date, or did not come from Relay. Nothing was changed.',
  'Go back, reload the page and try again.',
);

const STATUSES = new Map([
  ['not_found', 404],
  ['unknown_run', 404],
  ['too_many_attempts', 429],
  ['busy', 503],
]);

function refusalOf(error: FastifyError | RelayError): [status: number, problem: Problem] {
  if (error instanceof RelayError) {
    const status = STATUSES.get(error.problem.code) ?? 400;
    return [status, (status === 404 ? notFound() : error).problem];
  }
  const { statusCode = 500 } = error;
  return statusCode < 500 ? [statusCode, BAD_FORM] : [500, problemOf(error)];
}

/**
 * An n8n on another port or subdomain counts as the same site, and could plant the cookie that a
 * form's token is checked against. The browser's own word on where a form came from covers that.
 */
function isForeignForm({ method, headers }: FastifyRequest): boolean {
  return method === 'POST' && ['same-site', 'cross-site'].includes(headers['sec-fetch-site'] ?? '');
}
