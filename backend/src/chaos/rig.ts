import { randomBytes } from 'node:crypto';
import { DOCUMENT_DAYS, EXAMPLE_DAYS, startSimulator } from '../../../sim/index.ts';
import { addMember, createApiKey, scopeSchema, setPassword } from '../access/index.ts';
import { type Relay, openRelay } from '../app.ts';
import { startPostgres } from '../stack/index.ts';
import { SECOND, createLog, readSettings } from '../support/index.ts';
import { startBackendProcess } from './backend-process.ts';
import { strategyAt, varyClient } from './vary-client.ts';

const SEARCH_LAG = SECOND;
const DAYS = [...EXAMPLE_DAYS, ...DOCUMENT_DAYS];

export interface RigOptions {
  seed: number;
  folder: string;
  /** The compiled CLI. */
  entry: string;
  apply: (relay: Relay, folder: string) => Promise<{ secrets: string[] }>;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
export type Firm = Rig['firms'][number];

/** PostgreSQL, the simulator and two backends, with a varied copy of each example client. */
export async function startRig(cleanUp: AsyncDisposableStack, options: RigOptions) {
  const { seed, folder, entry, apply } = options;
  let postgres = await startPostgres({ folder });
  cleanUp.defer(() => postgres.stop());
  const sim = cleanUp.adopt(await startSimulator({ seed }), (started) => started.close());
  const environment: Record<string, string> = {
    DATABASE_URL: postgres.url,
    RELAY_MASTER_KEY: randomBytes(32).toString('hex'),
    RELAY_STALL_SECONDS: '4',
    SIMULATOR_URL: sim.url,
  };
  const relay = await openRelay(readSettings(environment), { log: createLog('error') });
  cleanUp.defer(relay.close);

  // An example's targets are named after the simulator's collections.
  const collections = DAYS.flatMap((day) => day.collections);
  const strategyOf = (collection: string) => strategyAt(collections.indexOf(collection));
  for (const collection of collections) {
    if (strategyOf(collection) !== 'idempotency_key') sim.records.ignoreKeys(collection);
    sim.records.search.lag(collection, SEARCH_LAG);
  }

  const login = { email: 'reviewer@relay.example', password: randomBytes(16).toString('hex') };
  async function addFirm(day: (typeof DAYS)[number], slug = day.slug) {
    const { database, directory, clock } = relay;
    const { secrets } = await apply(
      relay,
      await varyClient(day.slug, { slug, folder }, strategyOf),
    );
    for (const variable of secrets) environment[variable] = sim.token;
    const client = await directory.bySlug(slug);
    const clientId = client.id;
    const member = { email: login.email, name: 'Test Reviewer', clientId };
    const { id } = await addMember(database, { ...member, roles: ['reviewer'] });
    await setPassword(database, id, login.password);
    const key = { clientId, label: 'chaos', scopes: scopeSchema.options };
    const { secret: apiKey } = await createApiKey(database, key, clock());
    const process = await directory.version(client.processes[0]?.versionIds.live ?? 0);
    return { day, client, process, apiKey };
  }

  const firms = [];
  for (const day of DAYS) firms.push(await addFirm(day));
  // Copies of their own, so that nothing but n8n can continue the runs that n8n began.
  const n8nFirms = [];
  for (const day of EXAMPLE_DAYS) n8nFirms.push(await addFirm(day, `${day.slug}-n8n`));

  const start = async () =>
    cleanUp.adopt(await startBackendProcess(entry, folder, environment), ({ kill }) => kill());
  const backends = await Promise.all([start(), start()]);

  async function restartPostgres(): Promise<void> {
    await postgres.stop();
    postgres = await startPostgres({ folder, port: Number(new URL(postgres.url).port) });
  }

  const targets = { collections, strategyOf };
  return { ...options, ...targets, relay, sim, backends, firms, n8nFirms, login, restartPostgres };
}
