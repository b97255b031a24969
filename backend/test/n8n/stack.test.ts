import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startN8n } from '../../src/stack/index.ts';
import { createDatabase, query } from '../support/database.ts';

let folder, database, busy, n8n;

const start = () =>
  startN8n({
    folder,
    databaseUrl: database.url,
    preferredPort: busy.address().port,
    onProgress: console.error,
  });

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'relay-n8n-'));
  database = await createDatabase();
  busy = createServer().listen(0, '127.0.0.1');
  await once(busy, 'listening');
  n8n = await start();
});

afterAll(async () => {
  await n8n?.stop();
  busy.close();
  await database.drop();
  await rm(folder, { recursive: true });
});

const doorKey = (value) => ({
  name: 'Door key',
  type: 'httpHeaderAuth',
  data: { name: 'x-key', value },
});

const greeter = (greeting) => ({
  id: 'from-another-instance',
  active: true,
  name: 'Greeter',
  nodes: [
    {
      name: 'Door',
      type: 'n8n-nodes-base.webhook',
      typeVersion: 2,
      position: [0, 0],
      webhookId: 'door',
      parameters: { path: 'greet', authentication: 'headerAuth', responseMode: 'lastNode' },
      credentials: { httpHeaderAuth: { id: 'from-another-instance', name: 'Door key' } },
    },
    {
      name: 'Greet',
      type: 'n8n-nodes-base.code',
      typeVersion: 2,
      position: [200, 0],
      parameters: { jsCode: `return { greeting: '${greeting}' };` },
    },
  ],
  connections: { Door: { main: [[{ node: 'Greet', type: 'main', index: 0 }]] } },
});

async function knock(key) {
  const response = await fetch(`${n8n.url}/webhook/greet`, { headers: { 'x-key': key } });
  return response.ok ? (await response.json()).greeting : response.status;
}

test('runs the pinned version beside a busy port, with its tables in their own schema', async () => {
  expect(n8n.version).toBe('2.40.7');
  expect(Number(new URL(n8n.url).port)).not.toBe(busy.address().port);
  expect(await query(database.url, 'SELECT DISTINCT schemaname FROM pg_stat_user_tables')).toEqual([
    { schemaname: 'n8n' },
  ]);
});

test('has the packed nodes as a community package, and nothing else of Relay', async () => {
  const installed = join(folder, 'n8n/.n8n/nodes/node_modules/n8n-nodes-relay');
  const files = (await readdir(installed)).filter((name) => !name.startsWith('.'));
  expect(files).toEqual(['dist', 'package.json']);

  const types = await n8n.api.request('GET', '/types/nodes.json');
  expect(types.filter(({ name }) => name.startsWith('n8n-nodes-relay.'))).toHaveLength(5);
});

test('refuses a canvas that is malformed or names a missing credential', async () => {
  await expect(n8n.api.publishCanvas({ name: 'Empty' })).rejects.toMatchObject({
    problem: { code: 'bad_canvas' },
  });
  await expect(n8n.api.publishCanvas({ ...greeter('hello'), name: 'Early' })).rejects.toMatchObject(
    { problem: { code: 'credential_missing' } },
  );
});

test('a canvas is live once published, is updated by name and survives a restart', async () => {
  const credentialId = await n8n.api.saveCredential(doorKey('first'));
  const workflowId = await n8n.api.publishCanvas(greeter('hello'));
  expect(await knock('first')).toBe('hello');

  expect(await n8n.api.saveCredential(doorKey('second'))).toBe(credentialId);
  expect(await n8n.api.publishCanvas(greeter('welcome'))).toBe(workflowId);
  expect(await knock('first')).toBe(403);
  expect(await knock('second')).toBe('welcome');

  const { login } = n8n;
  await n8n.stop();
  await expect(knock('second')).rejects.toThrow('fetch failed');
  n8n = await start();
  expect(n8n.login).toEqual(login);
  expect(await n8n.api.publishCanvas(greeter('welcome'))).toBe(workflowId);
  expect(await knock('second')).toBe('welcome');

  const ran = { status: 'success', data: { resultData: { lastNodeExecuted: 'Greet' } } };
  await expect
    .poll(() => n8n.api.executions({ workflowId, includeData: true }))
    .toMatchObject([ran, ran, ran]);

  await n8n.api.unpublish(workflowId);
  expect(await knock('second')).toBe(404);
});

test('a trigger that cannot start fails the publication', async () => {
  const schedule = {
    name: 'Never',
    type: 'n8n-nodes-base.scheduleTrigger',
    typeVersion: 1.2,
    position: [0, 0],
    parameters: { rule: { interval: [{ field: 'cronExpression', expression: 'not a cron' }] } },
  };

  await expect(
    n8n.api.publishCanvas({ name: 'Broken', nodes: [schedule], connections: {} }),
  ).rejects.toMatchObject({ problem: { code: 'publication_failed' } });
});
