import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import {
  type Database,
  RelayError,
  selectOne,
  selectRows,
  shareStatement,
} from '../support/index.ts';
import { CONTENT_KEYS, type ClientKeys, storedKeys, unwrapClientKeys } from './client-keys.ts';
import { type Process, compileProcess } from './compile-process.ts';
import { type Policy, policySchema } from './policy-schema.ts';
import { storedProcessSchema } from './process-schema.ts';
import { createSuppressionCheck } from './suppression-list.ts';

const processEntry = z.object({
  id: z.number(),
  name: z.string(),
  /** The version that a new run gets, in each mode. */
  versionIds: z.object({ live: z.number().nullable(), test: z.number().nullable() }),
});
export type ProcessEntry = z.infer<typeof processEntry>;

export interface Client {
  id: number;
  slug: string;
  /** Always the latest: a tighter policy or a moved target applies to runs already open. */
  policy: Policy;
  keys: ClientKeys;
  processes: ProcessEntry[];
}

export interface ProcessVersion extends Process {
  id: number;
  number: number;
}

const clientStamp = z.object({ id: z.number(), slug: z.string(), revision: z.number() });
export type ClientStamp = Omit<z.infer<typeof clientStamp>, 'slug'>;

const clientRow = storedKeys.extend({
  policy: policySchema,
  processes: z.array(processEntry),
});

export type Directory = ReturnType<typeof createDirectory>;

/** Clients and versions, cached under keys that change whenever they do. */
export function createDirectory(database: Database, masterKey: Buffer) {
  const clients = new LRUCache<string, Client, number>({
    max: 1000,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: id }) => loadClient(database, masterKey, id),
  });
  const versions = new LRUCache<number, ProcessVersion>({
    max: 1000,
    ignoreFetchAbort: true,
    fetchMethod: (id) => loadVersion(database, id),
  });
  const client = ({ id, revision }: ClientStamp) =>
    clients.forceFetch(`${id}/${revision}`, { context: id });

  const stampOf = shareStatement(String, async (ids: number[]) => {
    const stamps = await selectRows(database, clientStamp, {
      name: 'select client stamps',
      text: 'select id, slug, revision from clients where id = any($1)',
      values: [ids],
    });
    return new Map(stamps.map((stamp) => [String(stamp.id), stamp]));
  });

  /** The client as it is at this moment, however long ago it was loaded. */
  async function latest({ id }: Client): Promise<Client> {
    const stamp = await stampOf(id);
    if (!stamp) throw new Error('A client is no longer in the database.');
    return client(stamp);
  }

  async function all(): Promise<Client[]> {
    const stamps = await selectRows(database, clientStamp, {
      text: 'select id, slug, revision from clients order by slug',
    });
    return Promise.all(stamps.map(client));
  }

  async function bySlug(slug: string): Promise<Client> {
    const known = await all();
    const found = known.find((candidate) => candidate.slug === slug);
    if (found) return found;
    const slugs = known.map((candidate) => candidate.slug).join(', ') || 'none yet';
    const suggestion = `Apply its folder with relay apply. The clients here are: ${slugs}.`;
    throw new RelayError('unknown_client', 'There is no such client.', suggestion);
  }

  const version = (id: number) => versions.forceFetch(id);
  return { client, latest, all, bySlug, version, isSuppressed: createSuppressionCheck(database) };
}

export function findProcess(client: Client, name: string): ProcessEntry {
  const found = client.processes.find((process) => process.name === name);
  if (found) return found;
  const names = client.processes.map((process) => process.name).join(', ');
  const message = `${client.policy.name} has no process of that name.`;
  throw new RelayError('unknown_process', message, `Choose one of: ${names}.`);
}

async function loadClient(database: Database, masterKey: Buffer, id: number): Promise<Client> {
  const { policy, processes, ...stored } = await selectOne(database, clientRow, {
    text: `select clients.*, ${CONTENT_KEYS},
             (select definition from policies where client_id = $1 order by number desc limit 1)
               as policy,
             array(select json_build_object('id', id, 'name', name, 'versionIds',
                     json_build_object('live', live_version_id, 'test', draft_version_id))
                   from processes where client_id = $1 order by name) as processes
           from clients where id = $1`,
    values: [id],
  });
  return { id, slug: stored.slug, policy, keys: unwrapClientKeys(masterKey, stored), processes };
}

async function loadVersion(database: Database, id: number): Promise<ProcessVersion> {
  const { number, definition } = await selectOne(
    database,
    z.object({ number: z.number(), definition: storedProcessSchema }),
    { text: 'select number, definition from process_versions where id = $1', values: [id] },
  );
  return { ...compileProcess(definition), id, number };
}
