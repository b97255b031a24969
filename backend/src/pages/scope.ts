import type { Role } from '../access/index.ts';
import { type Client, labelFor } from '../clients/index.ts';
import { type Mode, type Run, processOfRun } from '../ledger/index.ts';
import type { Site, Visit } from './site.tsx';
import { type Visitor, clientOfProcess, clientsWhere, notFound } from './visitor.ts';

export interface ListedProcess {
  id: number;
  client: Client;
  title: string;
  aboutPerson: boolean;
  /** With the client's name, for someone who works for several. */
  label: string;
}

/** What a list covers: the processes that the visitor's roles reach, narrowed by their filter. */
export interface Scope {
  clients: Client[];
  processes: ListedProcess[];
  processIds: number[];
  mode: Mode;
}

export async function scopeOf(
  site: Site,
  { visitor, query }: Pick<Visit, 'visitor' | 'query'>,
  ...roles: Role[]
): Promise<Scope> {
  const clients = clientsWhere(visitor, ...roles);
  if (clients.length === 0) throw notFound();
  const listed = clients.flatMap((client) =>
    client.processes.map(async ({ id, name, versionIds }) => {
      const versionId = versionIds.live ?? versionIds.test;
      const version = versionId ? await site.directory.version(versionId) : undefined;
      const { title = labelFor(name), aboutPerson = false } = version ?? {};
      return {
        id,
        client,
        title,
        aboutPerson,
        label: clients.length > 1 ? `${client.policy.name}: ${title}` : title,
      };
    }),
  );
  const processes = await Promise.all(listed);
  const processIds = processes
    .map(({ id }) => id)
    .filter((id) => !query.process || query.process === String(id));
  return { clients, processes, processIds, mode: query.mode === 'test' ? 'test' : 'live' };
}

export function processIn({ processes }: Scope, id: number): ListedProcess {
  const process = processes.find((each) => each.id === id);
  if (!process) throw notFound();
  return process;
}

export function loadRuns(site: Site, scope: Scope, found: { id: string; processId: number }[]) {
  return Promise.all(
    found.map(({ id, processId }) => site.ledger.load(processIn(scope, processId).client, id)),
  );
}

/** A run of any client for whom the visitor has one of these roles. */
export async function findRun(
  site: Site,
  visitor: Visitor,
  id: string | undefined,
  ...roles: Role[]
) {
  const client = clientOfProcess(visitor, await processOfRun(site.database, id ?? ''), ...roles);
  return site.ledger.load(client, id ?? '');
}

/** A client's viewer sees how runs went, and nothing that was in them. */
export function seesContent(visitor: Visitor | undefined, { client }: Run): boolean {
  const clients = visitor ? clientsWhere(visitor, 'reviewer', 'operator') : [];
  return clients.some(({ id }) => id === client.id);
}

/** Audited before the page is sent, so that no view can go unrecorded. */
export function recordView(site: Site, visitor: Visitor, run: Run, action = 'content.viewed') {
  if (!seesContent(visitor, run)) return undefined;
  const { personId } = visitor.session;
  return site.audit.record({ clientId: run.client.id, personId, action, runId: run.record.id });
}

/** A list shows only each run's subject or key, and is one entry for each client. */
export function recordList(site: Site, visitor: Visitor, runs: Run[]) {
  const shown = Map.groupBy(
    runs.filter((run) => seesContent(visitor, run)),
    ({ client }) => client.id,
  );
  return site.audit.record(
    ...[...shown].map(([clientId, list]) => ({
      clientId,
      personId: visitor.session.personId,
      action: 'list.viewed',
      details: { runs: list.map(({ record }) => record.id) },
    })),
  );
}
