import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { RelayError, SECOND, digest } from '../support/index.ts';
import type { Capacity } from './capacity.ts';
import type { Metrics } from './metrics.ts';

export interface MetricsParts {
  metrics: Metrics;
  capacity: Capacity;
  /** Without one, nothing is published. */
  metricsToken: string | undefined;
}

const answered = z.object({ results: z.array(z.object({ outcome: z.string() })) });

/** Measures the routes that are added after it, and serves `/metrics`. */
export function metricsRoutes(scope: FastifyInstance, parts: MetricsParts): void {
  const { metrics, capacity, metricsToken } = parts;
  if (!metricsToken) return;

  scope.addHook('onResponse', ({ routeOptions }, reply, done) => {
    const labels = { route: routeOptions.url ?? '', status: reply.statusCode };
    metrics.requests.observe(labels, reply.elapsedTime / SECOND);
    done();
  });
  scope.addHook('preSerialization', ({ routeOptions }, _reply, payload, done) => {
    const results = answered.safeParse(payload).data?.results ?? [];
    for (const [outcome, alike] of Map.groupBy(results, (result) => result.outcome)) {
      metrics.items.inc({ route: routeOptions.url ?? '', outcome }, alike.length);
    }
    done();
  });

  // Digests are compared, so that the time taken says nothing about the token.
  const expected = digest(`Bearer ${metricsToken}`);
  scope.get('/metrics', { schema: { hide: true } }, async (request, reply) => {
    if (digest(request.headers.authorization ?? '') !== expected) {
      const suggestion = 'Send RELAY_METRICS_TOKEN as a bearer token.';
      throw new RelayError('unauthorized', 'The metrics token is missing or wrong.', suggestion);
    }
    return reply.type(metrics.contentType).send(await metrics.scrape(capacity));
  });
}
