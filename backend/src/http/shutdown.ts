import type { FastifyInstance } from 'fastify';
import { RelayError } from '../support/index.ts';

/** From the moment that a backend starts to stop, it is alive but not ready, and takes nothing. */
export function refuseWhileStopping(scope: FastifyInstance, stopping: AbortSignal): void {
  scope.addHook('onRequest', (request, _reply, done) => {
    if (stopping.aborted && request.routeOptions.url !== '/healthz') {
      const suggestion = 'Send it again, to another backend or once this one is back.';
      throw new RelayError('shutting_down', 'This backend is stopping.', suggestion);
    }
    done();
  });
  // A connection that stayed open after its last answer would hold the shutdown up.
  scope.addHook('onSend', (_request, reply, _payload, done) => {
    if (stopping.aborted) reply.header('connection', 'close');
    done();
  });
}
