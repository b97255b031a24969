import cookie from '@fastify/cookie';
import csrfProtection from '@fastify/csrf-protection';
import formbody from '@fastify/formbody';
import helmet from '@fastify/helmet';
import staticFiles from '@fastify/static';
import type { FastifyError, FastifyInstance } from 'fastify';
import { RelayError, keyedHash, packageFile, problem, problemOf } from '../support/index.ts';
import { signInRoutes } from './account/sign-in.tsx';
import { ProblemPage } from './kit/problem-page.tsx';
import { ROOT, to } from './paths.ts';
import { workRoutes } from './routes.ts';
import { type Answer, type PageParts, createSite, formOwner } from './site.tsx';
import { notFound } from './visitor.ts';

const MAX_FORM_BYTES = 8 * 1024 * 1024;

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
  await scope.register(formbody, { bodyLimit: MAX_FORM_BYTES });
  await scope.register(csrfProtection, {
    cookieKey: 'relay_forms',
    cookieOpts: cookieOptions,
    getUserInfo: formOwner,
    csrfOpts: { hmacKey: keyedHash(parts.masterKey, 'forms') },
  });
  await scope.register(staticFiles, { root: packageFile('assets'), prefix: to('/assets/') });
  scope.addHook('onRequest', (_request, reply, done) => {
    reply.header('cache-control', 'no-store');
    done();
  });

  const site = createSite(scope, parts);
  scope.setErrorHandler((error: FastifyError, request, reply) => {
    const answer = problemPageFor(error);
    if (answer[0] === 500) request.log.error({ fault: error }, 'page failed');
    return site.send(request, reply, answer);
  });
  scope.setNotFoundHandler((request, reply) =>
    site.send(request, reply, problemPageFor(notFound())),
  );
  for (const path of ['/', ROOT]) scope.get(path, (_request, reply) => reply.redirect(to('/')));
  for (const addRoutes of [signInRoutes, workRoutes]) addRoutes(site);
}

const BAD_FORM = problem(
  'bad_form',
  'The form was out of date, or did not come from Relay. Nothing was changed.',
  'Go back, reload the page and try again.',
);

function problemPageFor(error: FastifyError | RelayError): Extract<Answer, unknown[]> {
  if (error instanceof RelayError) {
    const isMissing = ['not_found', 'unknown_run'].includes(error.problem.code);
    return [
      isMissing ? 404 : 400,
      <ProblemPage problem={(isMissing ? notFound() : error).problem} />,
    ];
  }
  const { statusCode = 500 } = error;
  if (statusCode < 500) return [statusCode, <ProblemPage problem={BAD_FORM} />];
  return [500, <ProblemPage problem={problemOf(error)} />];
}
