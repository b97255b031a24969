import { STATUS_CODES } from 'node:http';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Model } from '../model/serve-model.ts';
import type { Records } from '../records/serve-records.ts';
import { drop, hold, isConnected, setRetryAfter } from '../support/connection.ts';
import {
  passingFailure,
  type ApiSettings,
  type ErrorBehaviour,
  type GateBehaviour,
} from '../support/faults.ts';
import { numberAfter } from '../support/numbered.ts';
import { createAttemptCounter, randomFor } from '../support/random.ts';
import { createScript, type Scriptable } from '../support/script.ts';
import { auditFolder, type FolderAudit, type FolderAuditOptions } from './audit-folder.ts';
import type { DropFile, FileStore, StoredFile } from './file-store.ts';

export type DropBehaviour = ErrorBehaviour | GateBehaviour | { kind: 'drop' | 'hang' };
export type ListedFile = Pick<StoredFile, 'name' | 'version' | 'fields'>;

export interface DropRequest {
  folder: string;
  /** Absent when the folder was listed. */
  name?: string;
  receivedAt: number;
  /** Null until a response is sent. */
  status: number | null;
}

/** Scripts match against the request as one line, decoded: `GET /drop/contracts/Lease 2.pdf`. */
export interface Drop extends Scriptable<DropBehaviour> {
  readonly requests: readonly DropRequest[];
  /** Adds a file, or replaces the one of that name. */
  put(folder: string, file: DropFile): void;
  remove(folder: string, name: string): void;
  list(folder: string): ListedFile[];
  /** Those of every file that was ever put in the folder. */
  references(folder: string): string[];
  /** A `firstNumber` that no file put in the folder has reached. */
  nextNumber(folder: string): number;
  audit(options: FolderAuditOptions): FolderAudit;
}

const paramsSchema = z.object({ folder: z.string(), name: z.string().optional() });

/** Serves any number of folders under `/drop`; one that was never used is empty. */
export function serveDrop(
  app: FastifyInstance,
  { store, model, records }: { store: FileStore; model: Model; records: Records },
  { seed, token, faults }: ApiSettings,
): Drop {
  const script = createScript<DropBehaviour>();
  const countAttempt = createAttemptCounter();
  const requests: DropRequest[] = [];
  const list = (folder: string) =>
    store.list(folder).map(({ name, version, fields }) => ({ name, version, fields }));
  const references = (folder: string) => [
    ...new Set(store.history(folder).flatMap((file) => file.reference ?? [])),
  ];

  function behaviourFor(line: string): DropBehaviour | undefined {
    const scripted = script.next(line);
    if (scripted || faults === 'none') return scripted;
    return passingFailure(randomFor(seed, line, countAttempt(line)), 503);
  }

  /** Sends a response and gives its status, or gives null if the caller is to get none. */
  async function respond({ folder, name }: DropRequest, reply: FastifyReply) {
    const path = name === undefined ? folder : `${folder}/${name}`;
    // Real stores name the file in their errors, which a careless caller then logs.
    const refuse = (status: number, advice: string) =>
      reply
        .code(status)
        .type('application/problem+json')
        .send({ title: STATUS_CODES[status], status, detail: `Could not read ${path}. ${advice}` })
        .statusCode;

    if (reply.request.headers.authorization !== `Bearer ${token}`) {
      return refuse(401, "Send the simulator's token as a bearer token.");
    }
    const behaviour = behaviourFor(`GET /drop/${path}`);
    if (behaviour?.kind === 'error') {
      setRetryAfter(reply, behaviour.retryAfter);
      return refuse(behaviour.status, 'The simulator failed on purpose.');
    }
    if (behaviour?.kind === 'gate') await hold(reply, behaviour.until);
    if (behaviour?.kind === 'hang') await hold(reply);
    if (behaviour?.kind === 'drop' || !isConnected(reply)) {
      drop(reply);
      return null;
    }

    if (name === undefined) return reply.send({ files: list(folder) }).statusCode;
    const file = store.find(folder, name);
    if (!file) return refuse(404, 'List the folder to see what it holds.');
    return reply.type('application/octet-stream').send(Buffer.from(file.base64, 'base64'))
      .statusCode;
  }

  async function handle({ params }: FastifyRequest, reply: FastifyReply) {
    const request: DropRequest = {
      ...paramsSchema.parse(params),
      receivedAt: Date.now(),
      status: null,
    };
    requests.push(request);
    request.status = await respond(request, reply);
    return reply;
  }

  app.get('/drop/:folder', handle);
  app.get('/drop/:folder/:name', handle);

  return {
    ...script.controls,
    requests,
    put: store.put,
    remove: store.remove,
    list,
    references,
    nextNumber: (folder) => numberAfter(references(folder)),
    audit: (options) =>
      auditFolder({ files: store.history(options.folder), model, records }, options),
  };
}
