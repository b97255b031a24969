import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { drop, hold, setRetryAfter } from '../support/connection.ts';
import type { ErrorBehaviour, GateBehaviour } from '../support/faults.ts';
import { createScript } from '../support/script.ts';
import type { Access } from './access.ts';
import { type RecordStore, fieldOf } from './record-store.ts';

/** `gate` searches first and answers late. `ignore_filter` gives every record. */
type SearchBehaviour = ErrorBehaviour | GateBehaviour | { kind: 'drop' | 'ignore_filter' };

export type Search = ReturnType<typeof serveSearch>;

const paramsSchema = z.object({ collection: z.string() });
const filterSchema = z.record(z.string(), z.string());

/** `/search/:collection` finds records by the fields in its query or, for a POST, its body. */
export function serveSearch(app: FastifyInstance, store: RecordStore, access: Access) {
  const script = createScript<SearchBehaviour>();
  const lags = new Map<string, number>();
  const requests: string[] = [];

  app.route({
    method: ['GET', 'POST'],
    url: '/search/:collection',
    async handler(request, reply) {
      const { collection } = paramsSchema.parse(request.params);
      if (!access.allows(request, collection)) return reply.code(401).send();
      const filter = filterSchema.safeParse(request.body ?? request.query).data;
      if (!filter) return reply.code(400).send();
      const line = `${request.method} /search/${collection} ${JSON.stringify(filter)}`;
      requests.push(line);

      const behaviour = script.next(line);
      if (behaviour?.kind === 'drop') return drop(reply);
      if (behaviour?.kind === 'error') {
        setRetryAfter(reply, behaviour.retryAfter);
        return reply.code(behaviour.status).send();
      }
      const wanted = behaviour?.kind === 'ignore_filter' ? [] : Object.entries(filter);
      const results = store
        .list(collection)
        .filter(({ body }) => wanted.every(([field, value]) => fieldOf(body, field) === value))
        .filter((record) => store.ageOf(record) >= (lags.get(collection) ?? 0))
        .map(({ id, body }) => ({ id, body }));
      if (behaviour?.kind === 'gate') await hold(reply, behaviour.until);
      return reply.send({ results });
    },
  });

  return {
    ...script.controls,
    /** Each search that arrived, as the line that scripts match. */
    requests,
    /** Hides each of a collection's records from searches until it is this old. */
    lag: (collection: string, ms: number) => void lags.set(collection, ms),
    reset() {
      script.controls.reset();
      lags.clear();
    },
  };
}
