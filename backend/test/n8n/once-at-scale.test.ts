import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { clearLockedPorts } from 'get-port';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { composeMail } from '../../../sim/index.ts';
import { startN8n } from '../../src/stack/index.ts';
import { HOUR, MINUTE, openDatabase, packageFile } from '../../src/support/index.ts';
import { useBackend } from '../nodes/support/backend.ts';
import { builtIn, draw, RELAY_CREDENTIAL } from '../nodes/support/canvas.ts';
import { claim, confirm, takeOrders } from '../nodes/support/workshop.ts';
import { createDatabase } from '../support/database.ts';
import { newReference } from '../support/examples.ts';
import { startMailServer } from '../support/mail.ts';
import {
  HOW_TO_GET_REDIS,
  redisServer,
  startBalancer,
  startQueue,
  startWorker,
} from './queue-mode.ts';

// Two backends behind a balancer, and n8n in queue mode with two workers. Without Redis, n8n is
// one process and only the test of the workers is skipped.

const relay = useBackend();
const INBOX_KEY = { name: 'x-inbox-key', value: 'a key for tests' };
const served = [0, 0];
let folder, database, tables, mail, queue, backends, balancer, n8n, inbox, inboxId;
let workers = [];

const start = (preferredPort) =>
  startN8n({ folder, databaseUrl: database.url, preferredPort, environment: queue?.environment });

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'relay-scale-'));
  database = await createDatabase();
  tables = openDatabase(database.url, relay.owner.log);
  await tables.query('create table bookings (id serial, piece text)');
  mail = await startMailServer();
  backends = [relay.backend, await relay.startBackend()];
  backends.forEach(({ http }, index) => http.server.on('request', () => served[index]++));
  balancer = await startBalancer(backends.map(({ port }) => port));

  queue = redisServer && (await startQueue(redisServer, folder));
  n8n = await start();
  const main = { folder, databaseUrl: database.url, url: n8n.url, environment: queue?.environment };
  if (queue) workers = await Promise.all(['one', 'two'].map((name) => startWorker(name, main)));

  const { hostname: host, port, username: user, password, pathname } = new URL(database.url);
  const postgres = { host, port: +port, user, password, database: pathname.slice(1) };
  const smtp = { host, port: +new URL(mail.url).port, secure: false, disableStartTls: true };
  for (const [name, type, data] of [
    [RELAY_CREDENTIAL, 'relayBackendApi', relay.credential('fernoak', balancer.url)],
    ['Workshop', 'relayBackendApi', relay.credential('workshop', balancer.url)],
    ['Inbox webhook', 'httpHeaderAuth', INBOX_KEY],
    ['Mail', 'smtp', smtp],
    ['Bookings', 'postgres', postgres],
    ['No such database', 'postgres', { ...postgres, database: 'absent' }],
  ]) {
    await n8n.api.saveCredential({ name, type, data });
  }
  inbox = JSON.parse(await readFile(packageFile('../workflows/fernoak/canvases/inbox.json')));
  inboxId = await n8n.api.publishCanvas(inbox);
});

afterAll(async () => {
  await Promise.all([n8n, ...workers].map((each) => each?.stop()));
  await Promise.all([queue?.stop(), balancer?.stop(), mail?.stop(), tables?.end()]);
  await database?.drop();
  await rm(folder, { recursive: true });
});

const post = (reference) =>
  fetch(`${n8n.url}/webhook/fernoak-inbox`, {
    method: 'POST',
    headers: { 'content-type': 'message/rfc822', [INBOX_KEY.name]: INBOX_KEY.value },
    body: composeMail({ reference }).raw,
  });

test('two workers and two backends share 20 events, and make 20 records', async ({ skip }) => {
  if (!queue) console.warn(HOW_TO_GET_REDIS);
  skip(!queue, HOW_TO_GET_REDIS);
  const references = Array.from({ length: 20 }, newReference);
  served.fill(0);
  const replies = await Promise.all(references.map(post));
  expect(replies.map(({ status }) => status)).toEqual(Array(20).fill(202));

  const succeeded = async () =>
    (await n8n.api.executions({ workflowId: inboxId }))
      .filter(({ status }) => status === 'success')
      .map(({ id }) => id);
  await expect.poll(succeeded).toHaveLength(20);
  expect(references.map((each) => relay.recordsFor(each).length)).toEqual(Array(20).fill(1));
  expect(relay.sim.records.list('crm')).toHaveLength(20);

  const ids = await succeeded();
  const shares = (await Promise.all(workers.map(({ log }) => log()))).map(
    (log) => ids.filter((id) => log.includes(`Worker started execution ${id} `)).length,
  );
  expect(shares[0] + shares[1]).toBe(20);
  expect(Math.min(...shares, ...served)).toBeGreaterThan(0);
});

const forWorkshop = (drawn) => ({
  ...drawn,
  credentials: { relayBackendApi: { name: 'Workshop' } },
});
const ordersOf = (...pieces) => pieces.map((piece) => ({ number: newReference(), piece }));

/** Publishes a webhook that takes orders to Intake and then `drawn`. Gives a way to call it. */
async function publish(drawn, rewire = () => undefined) {
  const path = newReference();
  const door = { path, httpMethod: 'POST', responseMode: 'lastNode', responseData: 'allEntries' };
  const canvas = draw([
    builtIn('Door', 'webhook', 2, door, { webhookId: path }),
    builtIn('Orders', 'splitOut', 1, { fieldToSplitOut: 'body.orders' }),
    forWorkshop(takeOrders()),
    ...drawn,
  ]);
  rewire(canvas.connections);
  await n8n.api.publishCanvas({ name: path, ...canvas, settings: { executionOrder: 'v1' } });
  return async (orders) => {
    const reply = await fetch(`${n8n.url}/webhook/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ orders }),
    });
    const body = await reply.json().catch(() => undefined);
    return { status: reply.status, body };
  };
}

const keepOnly = (name, value) =>
  builtIn(`Keep ${name}`, 'set', 3.4, {
    assignments: { assignments: [{ id: name, name, value, type: 'string' }] },
  });

describe('Claim and Confirm around n8n’s own nodes', () => {
  const sendEmail = (more) =>
    builtIn(
      'Send Email',
      'emailSend',
      2.1,
      {
        fromEmail: 'bench@workshop.example',
        toEmail: '={{ $json.book.body.piece }}@customer.example',
        subject: '={{ $json.book.body.piece }}',
        emailFormat: 'text',
        text: 'The bench is booked.',
      },
      { credentials: { smtp: { name: 'Mail' } }, ...more },
    );
  const insert = (more, credential = 'Bookings') =>
    builtIn(
      'Postgres',
      'postgres',
      2.6,
      {
        schema: { __rl: true, mode: 'name', value: 'public' },
        table: { __rl: true, mode: 'name', value: 'bookings' },
        columns: {
          mappingMode: 'defineBelow',
          value: { piece: '={{ $json.book.body.piece }}' },
          schema: [{ id: 'piece', displayName: 'piece', type: 'string', display: true }],
        },
      },
      { credentials: { postgres: { name: credential } }, ...more },
    );
  const CONTINUE = { onError: 'continueRegularOutput' };
  const around = (...between) =>
    publish([
      forWorkshop(claim()),
      ...between,
      forWorkshop(confirm({ targetId: '={{ $json.messageId ?? $json.id }}' }, CONTINUE)),
      builtIn('End', 'noOp', 1, {}, { after: [['Confirm', 2]] }),
    ]);

  const mailed = async (piece) =>
    mail.mails
      .filter(({ subject }) => subject === piece)
      .map(({ headers }) => headers.find(({ key }) => key === 'message-id').value);
  const inserted = async (piece) =>
    (await tables.query('select id::text from bookings where piece = $1', [piece])).rows.map(
      ({ id }) => id,
    );
  async function writeOf(order) {
    const api = relay.api({ slug: 'workshop', process: 'orders' });
    const { run } = (await api.intake({ key: order.number, input: { piece: order.piece } })).relay;
    const sql = `select write.state, target_id, attention
                 from external_writes write join runs on runs.id = run_id where run_id = $1`;
    return (await relay.sql(sql, [run]))[0];
  }

  test.each([
    ['Send Email', sendEmail(), mailed],
    ['Postgres', insert(), inserted],
  ])('%s writes each order once, delivered five times at once', async (_name, node, found) => {
    const deliver = await around(node);
    const orders = ordersOf('Stool', 'Shelf');
    await Promise.all(Array.from({ length: 5 }, () => deliver(orders)));
    for (const order of orders) {
      const { state, target_id } = await writeOf(order);
      expect([state, await found(order.piece)]).toEqual(['written', [target_id]]);
    }
  });

  test('a node that stops halfway is not run again, and a person is asked', async () => {
    mail.refused.add('Refused@customer.example');
    const deliver = await around(sendEmail());
    const orders = ordersOf('Table', 'Refused');
    expect((await deliver(orders)).status).toBe(500);
    relay.advance(HOUR);
    await relay.sweep();
    await deliver(orders);
    expect(await mailed('Table')).toHaveLength(1);
    for (const order of orders) expect((await writeOf(order)).attention).toBe('write_unknown');
  });

  test('under Continue, only the mail that went is confirmed, though Set hides the error', async () => {
    const deliver = await around(sendEmail(CONTINUE), keepOnly('id', '={{ $json.messageId }}'));
    const orders = ordersOf('Refused', 'Chair');
    const { body } = await deliver(orders);
    expect(body.map((json) => json.relay.reason.code)).toEqual(['write_reported_error']);
    expect((await writeOf(orders[0])).state).toBe('claimed');
    expect((await writeOf(orders[1])).state).toBe('written');
  });

  test.each([
    ['throws under Continue', 'write_node_failed', insert(CONTINUE, 'No such database')],
    ['is deactivated', 'write_node_deactivated', insert({ disabled: true })],
  ])('nothing is confirmed behind a node that %s', async (_what, code, node) => {
    const [order] = ordersOf('Bench');
    const { body } = await (await around(node))([order]);
    expect(body.map((json) => json.relay.reason.code)).toEqual([code]);
    expect([(await writeOf(order)).state, await inserted('Bench')]).toEqual(['claimed', []]);
  });
});

test('every item finds its own run after Set, Sort, If, Merge and a loop', async () => {
  const isEarly = {
    leftValue: '={{ $json.piece < "C" }}',
    operator: { type: 'boolean', operation: 'true', singleValue: true },
  };
  const descending = { sortField: [{ fieldName: 'piece', order: 'descending' }] };
  const deliver = await publish(
    [
      keepOnly('piece', '={{ $json.input.piece }}'),
      builtIn('Sort', 'sort', 1, { sortFieldsUi: descending }),
      builtIn('If', 'if', 2.2, { conditions: { combinator: 'and', conditions: [isEarly] } }),
      builtIn('Merge', 'merge', 3.2),
      builtIn('Loop', 'splitInBatches', 3, { batchSize: 3 }),
      builtIn('Turn', 'noOp', 1, {}, { after: [['Loop', 1]] }),
      forWorkshop(claim({ after: [['Loop', 0]] })),
    ],
    (connections) => {
      connections.If.main[1] = [{ node: 'Merge', type: 'main', index: 1 }];
      connections.Turn = { main: [[{ node: 'Loop', type: 'main', index: 0 }]] };
    },
  );
  const { body } = await deliver(ordersOf('A', 'B', 'C', 'D'));
  expect(body.map(({ piece, book }) => piece + book.body.piece)).toEqual(['BB', 'AA', 'DD', 'CC']);
});

describe('a decision that n8n cannot be told of', () => {
  /** Sends a mail that the model is unsure of, and deletes the execution that queued it. */
  async function awaitSignOff() {
    const reference = newReference();
    relay.sim.model.script(reference, { kind: 'answer', value: { confidence: 'low' } });
    const executions = () => n8n.api.executions({ workflowId: inboxId, includeData: true });
    const queued = async () =>
      (await executions()).find(
        ({ status, data }) => status === 'success' && JSON.stringify(data).includes(reference),
      );
    await post(reference);
    await expect.poll(queued).toBeDefined();
    const { id, data } = await queued();
    await n8n.api.request('DELETE', `/api/v1/executions/${id}`);
    const [[pending]] = data.resultData.runData['Ask a person'][0].data.main.slice(2);
    return { reference, run: pending.json.relay.run };
  }

  async function deliveredAfterAMinute({ run }) {
    relay.advance(MINUTE);
    await relay.deliver();
    const sql = "select delivered_at from events where run_id = $1 and type = 'run.decided'";
    return (await relay.sql(sql, [run]))[0].delivered_at !== null;
  }

  async function expectOneWrite(waiting) {
    await expect.poll(() => deliveredAfterAMinute(waiting)).toBe(true);
    await expect.poll(() => relay.recordsFor(waiting.reference, 'drafts')).toHaveLength(1);
    expect(relay.recordsFor(waiting.reference)).toHaveLength(1);
  }

  test('is written once when the canvas is published again', async () => {
    const waiting = await awaitSignOff();
    await n8n.api.unpublish(inboxId);
    await relay.decide('fernoak', waiting.run);
    expect(await deliveredAfterAMinute(waiting)).toBe(false);
    await n8n.api.publishCanvas(inbox);
    await expectOneWrite(waiting);
  });

  test('outlasts its execution and a restart of Relay, and is written once n8n is back', async () => {
    const waiting = await awaitSignOff();
    for (const { stop, port } of backends) {
      await stop();
      await relay.startBackend(port);
    }
    await n8n.stop();
    await relay.decide('fernoak', waiting.run);
    expect(await deliveredAfterAMinute(waiting)).toBe(false);
    expect(relay.recordsFor(waiting.reference)).toEqual([]);

    clearLockedPorts();
    n8n = await start(Number(new URL(n8n.url).port));
    await expectOneWrite(waiting);
  });
});
