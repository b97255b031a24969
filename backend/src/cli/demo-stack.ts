import { glob, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { EXAMPLE_DAYS, startSimulator } from '../../../sim/index.ts';
import {
  addMember,
  createApiKey,
  listApiKeys,
  revokeApiKey,
  roleSchema,
  scopeSchema,
  setPassword,
} from '../access/index.ts';
import { type Relay, openRelay } from '../app.ts';
import type { Client } from '../clients/index.ts';
import { unsubscribeAll } from '../events/index.ts';
import { type N8nApi, freePort, keptSecrets, startBackend, startN8n } from '../stack/index.ts';
import { type Environment, packageFile, readSettings } from '../support/index.ts';
import { applyFolder } from './apply-folder.ts';
import { announce, provideDefaults } from './installation.ts';

const WORKFLOWS = packageFile('..', 'workflows');
const LOGIN = { email: 'reviewer@relay.example', name: 'Demo Reviewer' };
const KEY_LABEL = 'local n8n';
const INBOX_HEADER = 'x-inbox-token';

export const progress = (message: string) => {
  console.error(message);
};

export type Stack = Awaited<ReturnType<typeof startStack>>;

/** PostgreSQL, the simulator, the backend and n8n, with the example clients set up in each. */
export async function startStack(
  cleanUp: AsyncDisposableStack,
  { folder, given, seed }: { folder: string; given: Environment; seed: number },
) {
  progress('Starting PostgreSQL and the simulator…');
  const base = await provideDefaults(cleanUp, folder, given);
  const secrets = await keptSecrets(join(folder, 'demo-secrets.json'), ['simulator', 'password']);
  const sim = await startSimulator({
    seed,
    port: await freePort(4700),
    faults: 'realistic',
    stateFile: join(folder, 'simulator.jsonl'),
    token: secrets.simulator,
  });
  cleanUp.defer(() => sim.close());

  const port = await freePort(readSettings(base).port);
  const url = `http://127.0.0.1:${port}`;
  const environment: Record<string, string | undefined> = {
    RELAY_STALL_SECONDS: '15',
    ...base,
    RELAY_HOST: '127.0.0.1',
    RELAY_PORT: String(port),
    RELAY_PUBLIC_URL: url,
    SIMULATOR_URL: sim.url,
  };
  const relay = await openRelay(readSettings(environment));
  cleanUp.defer(relay.close);

  const password = secrets.password.slice(0, 20);
  const clients: Client[] = [];
  for await (const policy of glob('*/client.yaml', { cwd: WORKFLOWS })) {
    const applied = await applyFolder(relay, join(WORKFLOWS, dirname(policy)));
    for (const variable of applied.secrets) environment[variable] ??= sim.token;
    const client = await relay.directory.bySlug(applied.client);
    const member = { ...LOGIN, clientId: client.id, roles: roleSchema.options };
    await setPassword(relay.database, (await addMember(relay.database, member)).id, password);
    // n8n may have had another port last time, and something else may be listening there now.
    await unsubscribeAll(relay.database, client);
    clients.push(client);
  }

  const databaseUrl = base.DATABASE_URL;
  const n8n = await startN8n({ folder, databaseUrl, preferredPort: 5678, onProgress: progress });
  cleanUp.defer(n8n.stop);

  environment.RELAY_N8N_URL = n8n.url;
  await announce(cleanUp, folder, environment);

  progress('Starting the backend…');
  const entry = fileURLToPath(new URL('main.js', import.meta.url));
  const backend = await startBackend({ entry, folder, environment, onProgress: progress });
  cleanUp.defer(backend.stop);

  progress('Publishing the canvases…');
  for (const { webhookCredential: name } of EXAMPLE_DAYS) {
    const data = { name: INBOX_HEADER, value: sim.token };
    await n8n.api.saveCredential({ name, type: 'httpHeaderAuth', data });
  }
  for (const client of clients) await publishClient(relay, n8n.api, client, url);

  const inboxes = EXAMPLE_DAYS.map((day) => ({
    ...day,
    webhook: {
      to: `${n8n.url}/webhook/${day.webhookPath}`,
      headers: { [INBOX_HEADER]: sim.token },
    },
  }));
  for (const { webhook } of inboxes) sim.inbox.connect(webhook);
  return { relay, sim, n8n, backend, inboxes, url, login: { email: LOGIN.email, password } };
}

/** Gives n8n a new key in place of the last start's, and publishes the client's canvases. */
async function publishClient(
  { database, clock }: Relay,
  n8n: N8nApi,
  client: Client,
  baseUrl: string,
) {
  const earlier = await listApiKeys(database, client.id);
  const key = { clientId: client.id, label: KEY_LABEL, scopes: scopeSchema.options };
  const { secret: apiKey } = await createApiKey(database, key, clock());
  const name = `Relay (${client.policy.name})`;
  await n8n.saveCredential({ name, type: 'relayBackendApi', data: { baseUrl, apiKey } });
  for (const { id } of earlier.filter(({ label }) => label === KEY_LABEL)) {
    await revokeApiKey(database, id, clock());
  }
  for await (const path of glob(`${client.slug}/canvases/*.json`, { cwd: WORKFLOWS })) {
    await n8n.publishCanvas(JSON.parse(await readFile(join(WORKFLOWS, path), 'utf8')));
  }
}
