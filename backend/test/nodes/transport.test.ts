import { expect, test } from 'vitest';
import { startNetwork, useBackend } from './support/backend.ts';
import { aiStep, intake } from './support/canvas.ts';
import { execute } from './support/engine.ts';
import { mailItem, orders, takeOrders } from './support/workshop.ts';

const relay = useBackend({ server: { answerWithinMs: 50 } });
const manyOrders = (count) =>
  orders(...Array.from({ length: count }, (_, index) => `Piece ${index}`));
const through = (network, items, node = takeOrders()) =>
  execute(relay.credential('workshop', network.url), items, [node]);
const sizesSent = (network) => network.requests.map(({ body }) => body.items.length);

function impatient(onError) {
  const node = takeOrders({ onError });
  return { ...node, parameters: { ...node.parameters, options: { retryFor: 0 } } };
}

test('450 items go in three requests, and each gets its own result', async () => {
  const network = await startNetwork(relay.url);
  const items = manyOrders(450);
  const [work] = (await through(network, items)).items('Intake');
  expect(sizesSent(network)).toEqual([200, 200, 50]);
  expect(work.map(({ json, pairedItem }) => [json.key, pairedItem.item])).toEqual(
    items.map(({ json }, index) => [json.number, index]),
  );
});

test('a busy backend, a failing proxy and a cut connection are waited out', async () => {
  const faults = [
    new Response('', { status: 429, headers: { 'retry-after': '0' } }),
    new Response('<h1>Bad Gateway</h1>', { status: 502 }),
    undefined,
  ];
  const network = await startNetwork(relay.url, ({ forward }) =>
    faults.length ? faults.shift() : forward(),
  );
  expect((await through(network, orders('Stool'))).counts('Intake')).toEqual([1, 0, 0]);
  expect(network.requests).toHaveLength(4);
});

test('a wait longer than the node’s limit is not begun, and the backend’s reason is given', async () => {
  const error = { code: 'busy', message: 'Relay is busy.', suggestion: 'Try later.' };
  const busy = () => Response.json({ error }, { status: 503, headers: { 'retry-after': '3600' } });
  const network = await startNetwork(relay.url, busy);
  expect((await through(network, orders('Stool'))).error.message).toBe('Relay is busy.');
  expect(network.requests).toHaveLength(1);
});

test('an outage fails the chunks not yet sent, and keeps the results already in', async () => {
  const network = await startNetwork(relay.url, ({ number, forward }) =>
    number === 1 ? forward() : undefined,
  );
  const result = await through(network, manyOrders(450), impatient('continueErrorOutput'));
  expect(sizesSent(network)).toEqual([200, 200]);
  expect(result.counts('Intake')).toEqual([200, 0, 0, 250]);
  expect(result.outputs('Intake')[3][0].details.code).toBe('backend_unreachable');
});

test('a chunk that is refused does not fail the next', async () => {
  const network = await startNetwork(relay.url, ({ number, forward }) =>
    number === 1 ? new Response('', { status: 413 }) : forward(),
  );
  const result = await through(network, manyOrders(201), impatient('continueErrorOutput'));
  expect(result.counts('Intake')).toEqual([1, 0, 0, 200]);
});

test.each([
  ['a page', () => new Response('<p>Sign in, Alex</p>')],
  ['too few results', () => Response.json({ results: [] })],
  ['a redirect', () => Response.redirect(`${relay.url}/v1/intake`, 307)],
])('%s in place of an answer is an error that quotes nothing', async (_what, reply) => {
  const { error } = await through(await startNetwork(relay.url, reply), orders('Stool'));
  expect(error.description).toContain('unexpected_reply');
  expect(JSON.stringify(error)).not.toMatch(new RegExp(`Alex|${relay.keys.workshop}`));
});

test('an item still being worked on is asked for again, and costs one model call', async () => {
  const [quick, slow] = [mailItem(), mailItem()];
  const gate = Promise.withResolvers();
  relay.sim.model.script(slow.json.reference, { kind: 'gate', until: gate.promise });
  const network = await startNetwork(relay.url, ({ path, forward }) => {
    if (path.endsWith('/ai') && sizesSent(network).at(-1) === 1) gate.resolve();
    return forward();
  });
  const chain = [intake('inbox'), aiStep('inbox/classify')];
  const result = await execute(relay.credential('fernoak', network.url), [slow, quick], chain);
  expect(result.items('AI')[0].map(({ pairedItem }) => pairedItem.item)).toEqual([0, 1]);
  expect(relay.sim.model.callsWith(slow.json.reference)).toHaveLength(1);
});

test('a base URL and key pasted with a slash and spaces still work', async () => {
  const pasted = { baseUrl: ` ${relay.url}/ `, apiKey: `${relay.keys.workshop}\n` };
  expect((await execute(pasted, orders('Stool'), [takeOrders()])).counts('Intake')).toEqual([
    1, 0, 0,
  ]);
});
