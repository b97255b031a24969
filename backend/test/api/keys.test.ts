import { expect, test } from 'vitest';
import { revokeApiKey } from '../../src/access/index.ts';
import { openRelay } from '../../src/app.ts';
import { readSettings } from '../../src/support/index.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const relay = useRelay();
const [INBOX] = EXAMPLES;

test('every route under /v1 refuses a stranger', async () => {
  const { paths } = await (await fetch(`${relay.url}/openapi.json`)).json();
  const routes = Object.entries(paths)
    .filter(([path]) => path.startsWith('/v1'))
    .flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method.toUpperCase(), path]),
    );
  expect(routes.length).toBeGreaterThan(9);
  for (const [method, path] of routes) {
    const reply = await relay.request('rly_guess', method, path, method === 'GET' ? undefined : {});
    expect(reply).toMatchObject({ status: 401, body: { error: { code: 'unauthorized' } } });
  }
});

test('a key does only what its scopes allow, and nothing once revoked', async () => {
  const { id, secret } = await relay.newKey(INBOX.slug, ['intake']);
  const body = {
    process: INBOX.process,
    mode: 'live',
    step: INBOX.ai,
    items: [INBOX.item('KEY-1')],
  };
  expect((await relay.request(secret, 'POST', '/v1/intake', body)).status).toBe(200);
  expect((await relay.request(secret, 'POST', '/v1/steps/ai', body)).status).toBe(403);
  await revokeApiKey(relay.owner.database, id, new Date());
  expect((await relay.request(secret, 'POST', '/v1/intake', body)).status).toBe(401);
});

test.for(EXAMPLES)('no other client can read or touch a run of $slug', async (owner) => {
  const run = await startRun(relay, owner);
  const items = [{ run: run.id, token: 'x' }];
  const body = { process: owner.process, step: owner.ai, claimant: 'x'.repeat(16), items };
  const paths = [
    'runs/lookup',
    ...['ai', 'signoff', 'write', 'claim', 'confirm'].map((step) => `steps/${step}`),
  ];
  for (const { slug } of EXAMPLES.filter((other) => other !== owner)) {
    for (const path of paths) {
      const reply = await relay.request(relay.keys[slug], 'POST', `/v1/${path}`, body);
      expect(reply.body.results).toMatchObject([
        { outcome: 'failed', error: { code: 'unknown_run' } },
      ]);
    }
    const subscription = {
      url: relay.url,
      process: owner.process,
      mode: 'live',
      events: ['run.stalled'],
    };
    expect(
      (await relay.request(relay.keys[slug], 'PUT', '/v1/subscriptions', subscription)).status,
    ).toBe(404);
  }
  expect(run.modelCalls()).toEqual([]);
});

test('the editor cannot act on a live run', async () => {
  const run = await startRun(relay, INBOX);
  const result = await relay.api(INBOX).ai(INBOX.ai, run.id, { testOnly: true });
  expect(result).toMatchObject({ error: { code: 'live_run_in_editor' } });
});

test('a backend with another master key does not start', async () => {
  const settings = readSettings({ ...relay.environment, RELAY_MASTER_KEY: 'x'.repeat(32) });
  await expect(openRelay(settings)).rejects.toThrow('another master key');
});
