import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { clearLockedPorts } from 'get-port';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { composeMail } from '../../../sim/index.ts';
import { startN8n } from '../../src/stack/index.ts';
import { packageFile } from '../../src/support/index.ts';
import { useBackend } from '../nodes/support/backend.ts';
import { builtIn, chosen, draw, RELAY_CREDENTIAL } from '../nodes/support/canvas.ts';
import { claim, confirm, takeOrders } from '../nodes/support/workshop.ts';
import { describeInBrowser, launchBrowser } from '../support/browser.ts';
import { createDatabase } from '../support/database.ts';
import { EXAMPLES, newReference } from '../support/examples.ts';
import { startRun } from '../support/flow.ts';
import { openCanvas } from './editor.ts';

// The packed package in a clean n8n, as an operator installs it.

const relay = useBackend();
const INBOX_KEY = { name: 'x-inbox-key', value: 'a key for tests' };
const WORKSHOP_CREDENTIAL = 'Relay (workshop)';
const credentialIds = {};
let folder, database, n8n, inboxId;

const start = (preferredPort) =>
  startN8n({ folder, databaseUrl: database.url, preferredPort, onProgress: console.error });

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'relay-nodes-'));
  database = await createDatabase();
  n8n = await start();
  for (const [slug, name] of Object.entries({
    fernoak: RELAY_CREDENTIAL,
    workshop: WORKSHOP_CREDENTIAL,
  })) {
    const credential = { name, type: 'relayBackendApi', data: relay.credential(slug) };
    credentialIds[slug] = await n8n.api.saveCredential(credential);
  }
  await n8n.api.saveCredential({ name: 'Inbox webhook', type: 'httpHeaderAuth', data: INBOX_KEY });
  const canvas = await readFile(packageFile('../workflows/fernoak/canvases/inbox.json'), 'utf8');
  inboxId = await n8n.api.publishCanvas(JSON.parse(canvas));
});

afterAll(async () => {
  await n8n?.stop();
  await database?.drop();
  await rm(folder, { recursive: true });
});

const rest = async (path, body) => (await n8n.api.request('POST', `/rest/${path}`, body)).data;
const forWorkshop = (drawn) => ({
  ...drawn,
  credentials: { relayBackendApi: { id: credentialIds.workshop, name: WORKSHOP_CREDENTIAL } },
});
const canvasOf = (name, drawn) => ({ name, ...draw(drawn), settings: { executionOrder: 'v1' } });

async function post(options = {}, key = INBOX_KEY.value) {
  const reference = options.reference ?? newReference();
  const { status } = await fetch(`${n8n.url}/webhook/fernoak-inbox`, {
    method: 'POST',
    headers: { 'content-type': 'message/rfc822', [INBOX_KEY.name]: key },
    body: composeMail({ reference, ...options }).raw,
  });
  return { status, reference };
}

/** The first item to leave `node` in a finished execution that mentions `text`, and its output. */
async function exitOf(workflowId, node, text) {
  for (const { data } of await n8n.api.executions({ workflowId, includeData: true })) {
    const outputs = data.resultData.runData[node]?.[0].data?.main ?? [];
    const output = outputs.findIndex((items) => JSON.stringify(items).includes(text));
    if (output !== -1) return { output, json: outputs[output][0].json };
  }
  return undefined;
}
const reaches = (node, { reference }) =>
  expect.poll(() => exitOf(inboxId, node, reference)).toBeDefined();

async function unsureMailGoesThroughAPerson() {
  const reference = newReference();
  relay.sim.model.script(reference, { kind: 'answer', value: { confidence: 'low' } });
  await reaches('Ask a person', await post({ reference }));
  const pending = await exitOf(inboxId, 'Ask a person', reference);
  expect([pending.output, relay.recordsFor(reference)]).toEqual([2, []]);

  await relay.decide('fernoak', pending.json.relay.run, { category: 'quote' });
  await relay.deliver();
  await reaches('Ready for a person to send', { reference });
  const QUOTE_OUTPUT = 5;
  expect((await exitOf(inboxId, 'Sort the enquiry', reference)).output).toBe(QUOTE_OUTPUT);
  expect(relay.recordsFor(reference).map(({ body }) => body.tag)).toEqual(['quote']);
  expect(relay.recordsFor(reference, 'drafts')).toHaveLength(1);
}

describe('the credential', () => {
  const check = (changes) =>
    rest('credentials/test', {
      credentials: {
        id: credentialIds.fernoak,
        name: RELAY_CREDENTIAL,
        type: 'relayBackendApi',
        data: { ...relay.credential('fernoak'), ...changes },
      },
    });

  test('passes its test only with a good key at a Relay backend', async () => {
    expect((await check({})).status).toBe('OK');
    expect((await check({ apiKey: 'not a key' })).status).toBe('Error');
    expect((await check({ baseUrl: n8n.url })).message).toContain('not a Relay backend');
  });

  test('cannot be given to an HTTP Request node', async () => {
    const parameters = {
      url: relay.url,
      authentication: 'predefinedCredentialType',
      nodeCredentialType: 'relayBackendApi',
    };
    const canvas = canvasOf('Borrower', [
      forWorkshop(builtIn('Call', 'httpRequest', 4.2, parameters)),
    ]);
    await expect(n8n.api.request('POST', '/api/v1/workflows', canvas)).rejects.toThrow(
      /restricted/i,
    );
  });
});

test('the dropdowns list the client’s own processes, steps, categories and fields', async () => {
  const ask = (route, slug, node, methodName, currentNodeParameters = {}, more = {}) =>
    rest(`dynamic-node-parameters/${route}`, {
      nodeTypeAndVersion: { name: `n8n-nodes-relay.${node}`, version: 1 },
      credentials: { relayBackendApi: { id: credentialIds[slug], name: slug } },
      path: 'parameters',
      methodName,
      currentNodeParameters,
      ...more,
    });
  const listed = async (...asked) =>
    (await ask('resource-locator-results', ...asked)).results.map(({ value }) => value);
  const fields = async (...asked) =>
    (await ask('resource-mapper-fields', ...asked)).fields.map(({ id, type }) => `${id}: ${type}`);

  expect(await listed('fernoak', 'relayIntake', 'searchProcesses')).toEqual(['inbox']);
  expect(await listed('workshop', 'relayTrigger', 'searchProcesses')).toEqual(['orders']);
  expect(await listed('fernoak', 'relayAiStep', 'searchSteps')).toEqual([
    'inbox/classify',
    'inbox/reply',
  ]);
  expect(await listed('fernoak', 'relayAiStep', 'searchSteps', {}, { filter: 'DRAFT' })).toEqual([
    'inbox/reply',
  ]);
  expect(await listed('fernoak', 'requestSignOff', 'searchSteps')).toEqual(['inbox/check']);
  expect(await listed('fernoak', 'relayWrite', 'searchSteps')).toEqual([
    'inbox/record',
    'inbox/draft',
  ]);
  expect(await listed('workshop', 'relayWrite', 'searchSteps', { operation: 'send' })).toEqual([]);
  expect(await listed('workshop', 'relayWrite', 'searchSteps', { operation: 'confirm' })).toEqual([
    'orders/book',
  ]);

  const categories = await ask('options', 'fernoak', 'relayAiStep', 'getCategories', {
    step: chosen('inbox/classify'),
  });
  expect(categories.map(({ value }) => value)).toEqual([
    'order',
    'quote',
    'complaint',
    'spam',
    'other',
  ]);
  expect(
    await fields('fernoak', 'relayIntake', 'inputFields', { process: chosen('inbox') }),
  ).toEqual([]);
  expect(
    await fields('workshop', 'relayIntake', 'inputFields', { process: chosen('orders') }),
  ).toEqual(['piece: string', 'count: number', 'wood: options']);
  expect(
    await fields('workshop', 'relayWrite', 'stepFields', { step: chosen('orders/book') }),
  ).toEqual(['room: string']);
});

describe('Fern & Oak’s canvas', () => {
  test('an enquiry gets one record and one draft, however often it is delivered', async () => {
    const first = await post();
    expect(first.status).toBe(202);
    await reaches('Ready for a person to send', first);
    expect((await post(first)).status).toBe(200);
    expect(relay.recordsFor(first.reference)).toHaveLength(1);
    expect(relay.recordsFor(first.reference, 'drafts')).toHaveLength(1);
    expect(relay.sim.model.callsWith(first.reference)).toHaveLength(2);
  });

  test('spam writes nothing, and an auto-reply reaches no model', async () => {
    const spam = await post({ text: 'Unsolicited SEO offers, crypto prizes and marketing!' });
    const automatic = await post({ headers: { 'Auto-Submitted': 'auto-replied' } });
    await reaches('Spam: nothing written', spam);
    expect(relay.recordsFor(spam.reference)).toEqual([]);
    expect([automatic.status, relay.sim.model.callsWith(automatic.reference)]).toEqual([200, []]);
  });

  test(
    'an unsure enquiry continues down the category that a person chose',
    unsureMailGoesThroughAPerson,
  );

  test('a mail that Intake refuses, or that lacks the key, is not acknowledged', async () => {
    const { reference } = await post();
    expect((await post({ reference, text: 'Other words under the same Message-ID.' })).status).toBe(
      500,
    );
    expect((await post({}, 'another key')).status).toBe(403);
  });

  test.each(['application/json', 'application/octet-stream'])(
    'the trigger refuses unsigned %s',
    async (type) => {
      const [{ url }] = await relay.sql('select url from subscriptions');
      const reply = await fetch(url, {
        method: 'POST',
        headers: { 'content-type': type },
        body: '{}',
      });
      expect(reply.status).toBe(401);
    },
  );
});

describe('beside n8n’s own nodes', () => {
  const ordersOf = (...pieces) =>
    builtIn('Orders', 'code', 2, {
      jsCode: `return ${JSON.stringify(pieces.map((piece) => ({ number: newReference(), piece })))};`,
    });
  const door = (path) =>
    builtIn(
      'Door',
      'webhook',
      2,
      { path, responseMode: 'lastNode', responseData: 'allEntries' },
      { webhookId: path },
    );

  async function call(path, drawn) {
    await n8n.api.publishCanvas(canvasOf(path, [door(path), ...drawn]));
    return (await fetch(`${n8n.url}/webhook/${path}`)).json();
  }
  const claimThrough = (path, between, more) =>
    call(path, [
      ordersOf('Stool', 'Shelf'),
      forWorkshop(takeOrders()),
      forWorkshop(claim()),
      between,
      ...more,
    ]);

  test('a claim is confirmed after a Code node that runs for each item', async () => {
    const jsCode = 'return { id: $json.book.body.piece };';
    const diary = builtIn('Diary', 'code', 2, { mode: 'runOnceForEachItem', jsCode });
    const confirmed = await claimThrough('each', diary, [forWorkshop(confirm())]);
    expect(confirmed.map(({ relay, book }) => [relay.outcome, book.targetId])).toEqual([
      ['written', 'Stool'],
      ['written', 'Shelf'],
    ]);
  });

  test('after one that reorders them, the items take the error output', async () => {
    const jsCode = 'return $input.all().map(({ json }) => ({ id: json.key })).reverse();';
    const failed = await claimThrough('all', builtIn('Diary', 'code', 2, { jsCode }), [
      forWorkshop(confirm({}, { onError: 'continueErrorOutput' })),
      builtIn('Failed', 'noOp', 1, {}, { after: [['Confirm', 4]] }),
    ]);
    expect(failed.map(({ details }) => details.code)).toEqual([
      'run_untraceable',
      'run_untraceable',
    ]);
  });

  test('a sub-workflow makes test runs for the editor and live runs for a webhook', async () => {
    const entry = builtIn('Entry', 'executeWorkflowTrigger', 1.1, { inputSource: 'passthrough' });
    const subId = await n8n.api.publishCanvas(canvasOf('Sub', [entry, forWorkshop(takeOrders())]));
    const callSub = builtIn('Sub', 'executeWorkflow', 1.2, {
      workflowId: { __rl: true, mode: 'id', value: subId },
    });
    expect((await call('caller', [ordersOf('Live stool'), callSub]))[0].relay.mode).toBe('live');

    const manual = canvasOf('Manual', [
      builtIn('Start', 'manualTrigger', 1),
      ordersOf('Test stool'),
      callSub,
    ]);
    const { id } = await n8n.api.request('POST', '/api/v1/workflows', manual);
    await rest(`workflows/${id}/run`, { triggerToStartFrom: { name: 'Start' } });
    await expect
      .poll(async () => (await exitOf(id, 'Sub', 'Test stool'))?.json.relay.mode)
      .toBe('test');
  });

  test('n8n’s retry of an editor execution makes test runs', async () => {
    const jsCode =
      "if ($execution.mode === 'test') throw new Error('Not yet.'); return $input.all();";
    const drawn = [
      builtIn('Start', 'manualTrigger', 1),
      ordersOf('Retried stool'),
      builtIn('Flaky', 'code', 2, { jsCode }),
      forWorkshop(takeOrders()),
    ];
    const { id } = await n8n.api.request('POST', '/api/v1/workflows', canvasOf('Retried', drawn));
    const { executionId } = await rest(`workflows/${id}/run`, {
      triggerToStartFrom: { name: 'Start' },
    });
    await expect
      .poll(async () => (await n8n.api.executions({ workflowId: id }))[0]?.status)
      .toBe('error');
    await n8n.api.request('POST', `/api/v1/executions/${executionId}/retry`, {});
    await expect
      .poll(async () => (await exitOf(id, 'Intake', 'Retried stool'))?.json.relay.mode)
      .toBe('test');
  });
});

test('the editor’s listener gets the decision on a test run, and then unsubscribes', async () => {
  const run = await (await startRun(relay, EXAMPLES[0], { mode: 'test' })).queue();
  const modes = () => relay.sql('select mode from subscriptions order by mode');
  await rest(`workflows/${inboxId}/run`, { triggerToStartFrom: { name: 'Pick up again' } });
  expect(await modes()).toEqual([{ mode: 'live' }, { mode: 'test' }]);

  await relay.decide('fernoak', run.id);
  await relay.deliver();
  await reaches('Ready for a person to send', run);
  expect(run.records()).toEqual([]);
  await expect.poll(modes).toEqual([{ mode: 'live' }]);
});

describeInBrowser('in the editor', () => {
  test('the canvas shows its named outputs and no warning, and a step is picked from a list', async () => {
    await using browser = await launchBrowser();
    const page = await openCanvas(browser, n8n, inboxId);
    const node = page.locator('[data-test-id="canvas-node"][data-node-name="Sort the enquiry"]');
    await expect
      .poll(() => node.innerText())
      .toMatch(/Any other\s+Needs person\s+Invalid\s+Skipped\s+Order\s+Quote\s+Complaint\s+Spam/);
    expect(await page.locator('[data-test-id="node-issues"]').count()).toBe(0);

    await node.dblclick();
    await page.locator('[data-test-id="rlc-input"]').click();
    await expect
      .poll(() => page.locator('[data-test-id="rlc-item"]').allInnerTexts())
      .toEqual(['Shared inbox: Sort the enquiry', 'Shared inbox: Draft a reply']);
  });
});

test('after a restart every node still runs, and the trigger still knows its secret', async () => {
  const { url } = n8n;
  await n8n.stop();
  // For half a minute, get-port does not offer a port that it has given this process.
  clearLockedPorts();
  n8n = await start(Number(new URL(url).port));
  expect(n8n.url).toBe(url);
  await unsureMailGoesThroughAPerson();
});

test('unpublishing the canvas ends its subscription', async () => {
  await n8n.api.unpublish(inboxId);
  expect(await relay.sql('select url from subscriptions')).toEqual([]);
});
