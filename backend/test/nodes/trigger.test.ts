import { randomUUID } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { EXAMPLES } from '../support/examples.ts';
import { startRun } from '../support/flow.ts';
import { useBackend } from './support/backend.ts';
import { trigger } from './support/canvas.ts';
import { core, loaded, surroundings, workflowOf } from './support/engine.ts';

const relay = useBackend();
const [FERNOAK] = EXAMPLES;
const nodeType = loaded.getNode('relayTrigger').type;
const MODES = { live: 'webhook', test: 'manual' };

/** One workflow's trigger, called as n8n's webhook service calls it. Nothing listens at its URLs. */
function openTrigger() {
  const workflow = workflowOf([trigger('inbox', { webhookId: randomUUID() })]);
  const node = workflow.getNode('Relay Trigger');
  const webhook = (mode) => ({ isTest: mode === 'test', webhookDescription: { name: 'default' } });
  const around = (credential) => ({
    ...surroundings({ ...relay.credential('fernoak'), ...credential }),
    webhookBaseUrl: 'https://n8n.example/webhook',
    webhookTestBaseUrl: 'https://n8n.example/webhook-test',
  });
  const hook = (method, mode, n8nMode) =>
    nodeType.webhookMethods.default[method].call(
      new core.HookContext(workflow, node, around(), n8nMode, 'init', webhook(mode)),
    );
  const secret = (mode) => workflow.getStaticData('node', node)[mode]?.secret;

  return {
    secret,
    subscribe: (mode) => hook('create', mode, MODES[mode]),
    unsubscribe: (mode) => hook('delete', mode, 'internal'),
    subscriptions: () =>
      relay.sql('select mode from subscriptions where url like $1 order by mode', [
        `%${node.webhookId}%`,
      ]),
    async receive(
      listener,
      data,
      { signWith = secret(listener), at = new Date(), credential } = {},
    ) {
      const body = {
        type: 'run.decided',
        timestamp: at.toISOString(),
        data: { process: 'inbox', mode: listener, ...data },
      };
      const rawBody = Buffer.from(JSON.stringify(body, null, 1));
      const headers = {
        'webhook-id': 'msg_1',
        'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
        'webhook-signature': new Webhook(signWith).sign('msg_1', at, rawBody),
      };
      const reply = { status: 200 };
      const httpResponse = {
        status: (status) => ({
          json: ({ error }) => Object.assign(reply, { status, code: error.code }),
        }),
      };
      const given = {
        ...around(credential),
        httpRequest: { headers, body, rawBody },
        httpResponse,
      };
      const context = new core.WebhookContext(
        workflow,
        node,
        given,
        MODES[listener],
        webhook(listener),
        [],
        null,
      );
      const { workflowData } = await nodeType.webhook.call(context);
      return { ...reply, items: workflowData?.[0].map(({ json }) => json) };
    },
  };
}

async function listening(...modes) {
  const node = openTrigger();
  for (const mode of modes) await node.subscribe(mode);
  return node;
}

test('an event puts out the items that Intake did, less any run that is gone', async () => {
  const node = await listening('live');
  const run = await startRun(relay, FERNOAK);
  const { relay: envelope, key, input } = await relay.api(FERNOAK).intake(run.item);
  expect(await node.receive('live', { runs: [randomUUID(), run.id] })).toEqual({
    status: 200,
    items: [{ relay: envelope, key, input }],
  });
  expect(await node.receive('live', { runs: [randomUUID()] })).toEqual({ status: 200 });
});

test('an event with another secret’s signature, or an old one, starts nothing', async () => {
  const node = await listening('live', 'test');
  const data = { runs: [(await startRun(relay, FERNOAK)).id] };
  const refused = { status: 401, code: 'bad_signature' };
  expect(await node.receive('live', data, { signWith: node.secret('test') })).toEqual(refused);
  expect(await node.receive('live', data, { at: new Date(Date.now() - 360_000) })).toEqual(refused);
});

test('a listener takes no event of the other mode or of another process', async () => {
  const node = await listening('live', 'test');
  const runs = [(await startRun(relay, FERNOAK)).id];
  const refused = { status: 409, code: 'wrong_event' };
  expect(await node.receive('test', { runs, mode: 'live' })).toEqual(refused);
  expect(await node.receive('live', { runs, mode: 'test' })).toEqual(refused);
  expect(await node.receive('live', { runs, process: 'other' })).toEqual(refused);
});

test('an event whose runs cannot be fetched is left for the backend to send again', async () => {
  const node = await listening('live');
  const data = { runs: [(await startRun(relay, FERNOAK)).id] };
  const reply = await node.receive('live', data, { credential: { apiKey: 'not a key' } });
  expect(reply).toEqual({ status: 503, code: 'unauthorized' });
});

test('the editor’s listener comes and goes without touching the live subscription', async () => {
  const node = await listening('live', 'test', 'live');
  expect(await node.subscriptions()).toEqual([{ mode: 'live' }, { mode: 'test' }]);
  expect(await node.unsubscribe('test')).toBe(true);
  expect(await node.subscriptions()).toEqual([{ mode: 'live' }]);
  expect([node.secret('live'), node.secret('test')]).toEqual([expect.any(String), undefined]);
});
