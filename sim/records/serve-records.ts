import { STATUS_CODES, type IncomingHttpHeaders } from 'node:http';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { drop, hold, isConnected, setRetryAfter } from '../support/connection.ts';
import type { ApiSettings } from '../support/faults.ts';
import { createAttemptCounter, digest, randomFor } from '../support/random.ts';
import { createScript, type Scriptable } from '../support/script.ts';
import { type Access, serveAccess } from './access.ts';
import { realisticBehaviour, type RecordBehaviour } from './behaviours.ts';
import { commitWrite, type Write } from './commit-write.ts';
import { fieldOf, type RecordStore, type StoredRecord } from './record-store.ts';
import { type Search, serveSearch } from './serve-search.ts';

export interface RecordRequest extends Write {
  method: string;
  headers: IncomingHttpHeaders;
  receivedAt: number;
  /** Null until a response is sent. */
  status: number | null;
}

/** Scripts match against the request as one line: `POST /records/crm {"note":…}`. */
export interface Records extends Scriptable<RecordBehaviour> {
  /** Every write that arrived, refused ones too. */
  readonly requests: readonly RecordRequest[];
  list(collection: string): StoredRecord[];
  collections(): string[];
  /** Makes a collection duplicate even when given a key, until `reset`. */
  ignoreKeys(collection: string): void;
  /** A collection takes a bearer token unless it is told otherwise. */
  requireAuth: Access['requireAuth'];
  tokens: Access['tokens'];
  search: Search;
}

const paramsSchema = z.object({ collection: z.string(), reference: z.string().optional() });
const querySchema = z.object({ unique: z.string().optional() });
const keySchema = z.string().optional();
const bodySchema = z.record(z.string(), z.unknown());
const UNAUTHORISED = "Send the simulator's token, in the way that this collection takes it.";

function refuse(reply: FastifyReply, status: number, detail = 'The simulator failed on purpose.') {
  const problem = { title: STATUS_CODES[status], status, detail };
  return reply.code(status).type('application/problem+json').send(problem);
}

/** Serves any number of collections under `/records`; each exists once it is written to. */
export function serveRecords(
  app: FastifyInstance,
  store: RecordStore,
  { seed, token, faults }: ApiSettings,
): Records {
  const script = createScript<RecordBehaviour>();
  const countAttempt = createAttemptCounter();
  const requests: RecordRequest[] = [];
  const ignoringKeys = new Set<string>();
  const busy = new Set<StoredRecord>();
  const access = serveAccess(app, token);
  const search = serveSearch(app, store, access);
  const authorised = (request: FastifyRequest) =>
    access.allows(request, paramsSchema.parse(request.params).collection);

  function behaviourFor({ method, url, body }: FastifyRequest): RecordBehaviour | undefined {
    const line = `${method} ${url} ${JSON.stringify(body)}`;
    const scripted = script.next(line);
    if (scripted || faults === 'none') return scripted;
    return realisticBehaviour(randomFor(seed, line, countAttempt(digest(line))));
  }

  /** Sends a response and gives its status, or gives null if the caller is to get none. */
  async function respond(write: Write, request: FastifyRequest, reply: FastifyReply) {
    if (!authorised(request)) return refuse(reply, 401, UNAUTHORISED).statusCode;
    if (!bodySchema.safeParse(write.body).success) {
      return refuse(reply, 400, 'Send a JSON object as application/json.').statusCode;
    }

    const behaviour = behaviourFor(request);
    if (behaviour?.kind === 'error') {
      setRetryAfter(reply, behaviour.retryAfter);
      return refuse(reply, behaviour.status).statusCode;
    }
    if (behaviour?.kind === 'redirect')
      return reply.redirect('/records/redirected', 307).statusCode;

    const honourKey = !ignoringKeys.has(write.collection);
    const commit = () => commitWrite(store, write, { honourKey, busy });
    if (behaviour?.kind === 'drop' || behaviour?.kind === 'drop_then_commit') {
      if ('until' in behaviour) void behaviour.until.then(commit);
      drop(reply);
      return null;
    }
    const outcome = commit();
    if ('refusal' in outcome) return refuse(reply, outcome.status, outcome.refusal).statusCode;

    if (behaviour?.kind === 'commit_then_error')
      return refuse(reply, behaviour.status ?? 500).statusCode;
    if (behaviour?.kind === 'commit_then_hang') await hold(reply);
    if (behaviour?.kind === 'gate') {
      busy.add(outcome.record);
      await hold(reply, behaviour.until);
      busy.delete(outcome.record);
    }
    if (behaviour?.kind === 'commit_then_drop' || !isConnected(reply)) {
      drop(reply);
      return null;
    }
    return reply.code(outcome.status).send({ id: outcome.record.id }).statusCode;
  }

  async function handleWrite(request: FastifyRequest, reply: FastifyReply) {
    const { method, headers, body, params } = request;
    const { unique } = querySchema.parse(request.query);
    const write: RecordRequest = {
      ...(unique !== undefined && { reference: keySchema.parse(fieldOf(body, unique)) }),
      ...paramsSchema.parse(params),
      key: keySchema.parse(headers['idempotency-key']),
      method,
      headers,
      body,
      receivedAt: Date.now(),
      status: null,
    };
    requests.push(write);
    write.status = await respond(write, request, reply);
    return reply;
  }

  app.post('/records/:collection', handleWrite);
  app.put('/records/:collection/:reference', handleWrite);
  app.patch('/records/:collection/:reference', handleWrite);
  app.get('/records/:collection', (request, reply) =>
    authorised(request)
      ? reply.send(store.list(paramsSchema.parse(request.params).collection))
      : refuse(reply, 401, UNAUTHORISED),
  );

  return {
    ...script.controls,
    requests,
    list: store.list,
    collections: store.collections,
    ignoreKeys: (collection) => void ignoringKeys.add(collection),
    requireAuth: access.requireAuth,
    tokens: access.tokens,
    search,
    reset() {
      access.tokens.reset();
      search.reset();
      script.controls.reset();
      ignoringKeys.clear();
    },
  };
}
