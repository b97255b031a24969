import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const TOKEN = 'a metrics token that only tests use';
const MB = 2 ** 20;
const limits = { client: { items: 3, bytes: 8 * MB }, backend: { items: 7, bytes: 24 * MB } };
const server = { limits };
const relay = useRelay({ env: { RELAY_METRICS_TOKEN: TOKEN }, server });
// Runs are set up through the first backend. The one under test soon answers `working`.
let hasty;
beforeAll(async () => {
  Object.assign(server, { answerWithinMs: 100 });
  hasty = await relay.startBackend();
});
const [first, second, third] = EXAMPLES;

const scrape = (token = TOKEN, url = hasty.url) =>
  fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
/** The sum of the series that start with `prefix`. */
async function metric(prefix, url) {
  const lines = (await (await scrape(TOKEN, url)).text()).split('\n');
  const series = lines.filter((line) => line.startsWith(`relay_${prefix}`));
  return series.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}
const inFlight = async () => [await metric('items_in_flight'), await metric('bytes_in_flight')];

const gates = [];
afterEach(async () => {
  for (const open of gates.splice(0)) open();
  await expect.poll(inFlight).toEqual([0, 0]);
});

/** Runs whose model calls last until `finish` is called. */
async function slowRuns(example, count) {
  const { promise: until, resolve: finish } = Promise.withResolvers();
  gates.push(finish);
  const runs = [];
  while (runs.length < count) runs.push(await startRun(relay, example));
  for (const { reference } of runs) relay.sim.model.script(reference, { kind: 'gate', until });
  const ask = (url = hasty.url) =>
    relay.api(example, url).ai(
      example.ai,
      runs.map(({ id }) => id),
    );
  return { runs, ask, finish };
}

/** A look-up whose body is the caller's to send. */
function open({ slug }, headers, { url = hasty.url, path = '/v1/runs/lookup' } = {}) {
  const sending = request(url + path, {
    method: 'POST',
    agent: false,
    headers: {
      authorization: `Bearer ${relay.keys[slug]}`,
      'content-type': 'application/json',
      connection: 'keep-alive',
      ...headers,
    },
  });
  sending.on('error', () => undefined).flushHeaders();
  return sending;
}
async function answerTo(sending) {
  const [reply] = await once(sending, 'response');
  const { error } = await json(reply);
  sending.destroy();
  return [reply.statusCode, error?.code, reply.headers['retry-after']];
}
function lookUp(example, count, url) {
  const body = JSON.stringify({ items: Array(count).fill({ run: 'none' }) });
  return answerTo(open(example, { 'content-length': body.length }, { url }).end(body));
}
const SERVED = [200, undefined, undefined];
const CLIENT_BUSY = [429, 'client_busy', '1'];

describe('admission', () => {
  test('work that outlasts its request fills its own client’s share, and no other’s', async () => {
    const { ask, finish } = await slowRuns(first, 3);
    expect(await ask()).toEqual(Array(3).fill({ outcome: 'working' }));
    expect([await lookUp(first, 1), await lookUp(second, 3)]).toEqual([CLIENT_BUSY, SERVED]);
    finish();
    await expect.poll(() => lookUp(first, 3)).toEqual(SERVED);
  });

  test('a full backend answers 503', async () => {
    for (const example of [first, second]) await (await slowRuns(example, 3)).ask();
    expect(await lookUp(third, 2)).toEqual([503, 'backend_busy', '1']);
    expect(await lookUp(third, 1)).toEqual(SERVED);
  });

  test('asking again for slow work takes no more room', async () => {
    const { ask } = await slowRuns(first, 1);
    for (let turn = 0; turn < 5; turn++) await ask();
    expect(await metric('items_in_flight')).toBe(1);
  });

  test('a body that does not fit is refused unsent, and a dropped upload frees its room', async () => {
    const stalled = open(first, { 'content-length': 5 * MB });
    await expect.poll(inFlight).toEqual([1, 5 * MB]);
    expect(await answerTo(open(first, { 'content-length': 5 * MB }))).toEqual(CLIENT_BUSY);
    expect(await answerTo(open(first, { 'transfer-encoding': 'chunked' }))).toEqual(CLIENT_BUSY);
    stalled.destroy();
  });

  test('a caller that closes each connection still hears why its upload was refused', async () => {
    const sending = open(first, { 'content-length': 30 * MB, connection: 'close' });
    expect(await answerTo(sending.end(Buffer.alloc(30 * MB)))).toEqual(CLIENT_BUSY);
  });

  test('a malformed request frees its room, and an unknown route reads no body', async () => {
    expect((await answerTo(open(first, { 'content-length': 1 }).end('{')))[0]).toBe(400);
    const unknown = open(first, { 'content-length': MB }, { path: '/v1/nothing' });
    expect((await answerTo(unknown))[0]).toBe(404);
  });
});

test('a stopping backend is not ready, takes nothing new, and records what is in flight', async () => {
  const { url, stop } = await relay.startBackend();
  const { runs, ask, finish } = await slowRuns(first, 1);
  await ask(url);
  await expect.poll(runs[0].modelCalls).toHaveLength(1);

  const stopped = stop();
  await expect.poll(async () => (await fetch(`${url}/readyz`)).status).toBe(503);
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  expect(await lookUp(second, 1, url)).toEqual([503, 'shutting_down', '1']);
  finish();
  await stopped;
  expect((await runs[0].calls()).map(({ outcome }) => outcome)).toEqual(['answered']);
});

describe('metrics', () => {
  test('need their own token, and do not exist without one', async () => {
    expect((await scrape(relay.keys[first.slug])).status).toBe(401);
    relay.environment.RELAY_METRICS_TOKEN = '';
    const { url } = await relay.startBackend();
    expect((await scrape('', url)).status).toBe(404);
  });

  test('count what happened and what waits, and name nothing that a caller chose', async () => {
    const client = `{client="${first.slug}"`;
    const counted = [
      'request_seconds_count{route="/v1/intake",status="200"}',
      'items_total{route="/v1/intake",outcome="work"}',
      `model_calls_total${client},outcome="answered"}`,
      `writes_total${client},state="written"}`,
      `open_sign_offs${client}}`,
    ];
    const read = () => Promise.all(counted.map((each) => metric(each, relay.url)));
    const before = await read();
    const runs = [await startRun(relay, first), await startRun(relay, first)];
    for (const run of runs) await run.queue();
    await relay.decide(first.slug, runs[0].id);
    await runs[0].write();
    expect((await read()).map((count, at) => count - before[at])).toEqual([2, 2, 2, 1, 1]);

    relay.advance(90_000);
    expect(await metric(`outbox_age_seconds${client}`)).toBeGreaterThanOrEqual(90);
    await relay.sql("update runs set attention = 'stalled' where id = $1", [runs[1].id]);
    expect(await metric(`runs_needing_attention${client}`)).toBe(1);

    await fetch(`${hasty.url}/v1/${runs[0].reference}`);
    expect(await (await scrape()).text()).not.toContain(runs[0].reference);
  });
});
