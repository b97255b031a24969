import type { FastifyRequest } from 'fastify';
import { type Scope, createKeyChecker } from '../access/index.ts';
import type { Client, Directory } from '../clients/index.ts';
import { type Queryable, RelayError } from '../support/index.ts';

interface Caller {
  client: Client;
  scopes: Scope[];
}

export type Authenticator = ReturnType<typeof createAuthenticator>;

export function createAuthenticator(database: Queryable, directory: Directory) {
  const checkKey = createKeyChecker(database);
  const callers = new WeakMap<FastifyRequest, Caller>();

  /** A hook for `onRequest`, so that no body is read from a stranger. */
  function requires(scope?: Scope) {
    return async (request: FastifyRequest): Promise<void> => {
      const secret = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
      const holder = secret && (await checkKey(secret));
      if (!holder) throw notRecognised();
      if (scope && !holder.scopes.includes(scope)) {
        const suggestion = `Make one that has it: relay keys create CLIENT --scopes ${scope}.`;
        throw new RelayError('forbidden', `This API key lacks the ${scope} scope.`, suggestion);
      }
      callers.set(request, { client: await directory.client(holder), scopes: holder.scopes });
    };
  }

  function callerOf(request: FastifyRequest): Caller {
    const caller = callers.get(request);
    if (!caller) throw notRecognised();
    return caller;
  }

  return { requires, callerOf };
}

function notRecognised(): RelayError {
  return new RelayError(
    'unauthorized',
    'The API key is missing, unknown or revoked.',
    'Make one with relay keys create, and put it in the credential.',
  );
}
