import { randomBytes } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { drop } from '../support/connection.ts';
import type { ErrorBehaviour } from '../support/faults.ts';
import { createScript } from '../support/script.ts';

export type AuthKind = 'bearer' | 'header' | 'basic' | 'oauth2';

const CLIENT = 'relay';
const TOKEN_SECONDS = 3600;

/** Who may use the collections. The secret of every kind is the simulator's token. */
export function serveAccess(app: FastifyInstance, token: string) {
  const script = createScript<ErrorBehaviour | { kind: 'drop' }>();
  const kinds = new Map<string, AuthKind>();
  const issued: string[] = [];
  const valid = new Set<string | undefined>();
  const basic = `Basic ${Buffer.from(`${CLIENT}:${token}`).toString('base64')}`;

  void app.register((scope, _options, done) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser(
      'application/x-www-form-urlencoded',
      { parseAs: 'string' },
      scope.defaultTextParser,
    );
    scope.post('/oauth/token', (request, reply) => {
      const behaviour = script.next('POST /oauth/token');
      if (behaviour?.kind === 'drop') return drop(reply);
      if (behaviour) return reply.code(behaviour.status).send({ error: 'server_error' });
      const form = new URLSearchParams(z.string().catch('').parse(request.body));
      if (form.get('grant_type') !== 'client_credentials') {
        return reply.code(400).send({ error: 'unsupported_grant_type' });
      }
      const isInBody = form.get('client_id') === CLIENT && form.get('client_secret') === token;
      if (!isInBody && request.headers.authorization !== basic) {
        return reply.code(401).send({ error: 'invalid_client' });
      }
      const given = randomBytes(16).toString('hex');
      issued.push(given);
      valid.add(`Bearer ${given}`);
      return reply.send({ access_token: given, token_type: 'Bearer', expires_in: TOKEN_SECONDS });
    });
    done();
  });

  function allows({ headers }: FastifyRequest, collection: string): boolean {
    return {
      bearer: headers.authorization === `Bearer ${token}`,
      header: headers['x-api-key'] === token,
      basic: headers.authorization === basic,
      oauth2: valid.has(headers.authorization),
    }[kinds.get(collection) ?? 'bearer'];
  }

  return {
    allows,
    requireAuth: (collection: string, kind: AuthKind) => void kinds.set(collection, kind),
    tokens: {
      ...script.controls,
      issued,
      revokeAll: () => {
        valid.clear();
      },
    },
  };
}

export type Access = ReturnType<typeof serveAccess>;
