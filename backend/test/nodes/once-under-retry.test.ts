import { expect, test } from 'vitest';
import { EXAMPLES } from '../support/examples.ts';
import { startRun } from '../support/flow.ts';
import { startNetwork, useBackend } from './support/backend.ts';
import { write } from './support/canvas.ts';
import { execute, native } from './support/engine.ts';
import { claim, confirm, orders, takeOrders } from './support/workshop.ts';

const relay = useBackend();
const RETRY_ON_FAIL = { retryOnFail: true, maxTries: 2, waitBetweenTries: 1 };
const workshop = (items, nodes, url) => execute(relay.credential('workshop', url), items, nodes);

/** Writes each body and, like most of n8n's nodes, replaces the item with the target's reply. */
const diary = (written) =>
  native('Diary', (items) =>
    items.map(({ json }, index) => ({
      json: { id: written.push(json.book.body) },
      pairedItem: index,
    })),
  );

test.each(EXAMPLES)(
  'Retry On Fail resends five items and $slug gets five records',
  async (example) => {
    const runs = [];
    for (let index = 0; index < 5; index++) runs.push(await startRun(relay, example));
    // The third is not ready to be written until the first try has failed on it.
    for (const run of runs.toSpliced(2, 1)) await run.clear();
    const network = await startNetwork(relay.url, async ({ number, forward }) => {
      const reply = await forward();
      if (number === 1) await runs[2].clear();
      return reply;
    });

    const { process, slug } = example;
    const result = await execute(
      relay.credential(slug, network.url),
      runs.map(({ id }) => ({ json: { relay: { run: id, process, mode: 'live' } } })),
      [write(`${process}/${example.write}`, RETRY_ON_FAIL)],
    );
    expect(network.requests.map(({ body }) => body.items.length)).toEqual([5, 5]);
    expect(runs.map((run) => run.records().length)).toEqual([1, 1, 1, 1, 1]);
    expect(result.counts('Write')).toEqual([1, 4, 0, 0]);
    expect(
      result
        .outputs('Write')
        .flat()
        .filter((json) => 'error' in json),
    ).toEqual([]);
  },
);

test('a claim reaches Confirm through a node that replaces the item', async () => {
  const written = [];
  const items = orders('Stool', 'Shelf');
  const chain = [takeOrders(), claim(), diary(written), confirm()];
  const result = await workshop(items, chain);

  expect(written).toEqual([
    { piece: 'Stool', room: 'Bench room' },
    { piece: 'Shelf', room: 'Bench room' },
  ]);
  const confirmed = result.outputs('Confirm')[0];
  expect(confirmed.map(({ book }) => book)).toEqual([{ targetId: '1' }, { targetId: '2' }]);
  const runsOf = (jsons) => jsons.map((json) => json.relay.run);
  expect(runsOf(confirmed)).toEqual(runsOf(result.outputs('Intake')[0]));

  const again = await workshop(items, [takeOrders(), claim({ after: [['Intake', 1]] })]);
  expect(again.counts('Claim')).toEqual([0, 2, 0, 0]);
});

test('one item of a run leaves by Go, in the same batch, a later one or another execution', async () => {
  const [order] = orders('Stool');
  const looped = claim({
    after: [
      ['Intake', 0],
      ['Claim', 0],
    ],
  });
  const result = await workshop([order, order], [takeOrders(), looped]);
  expect([result.counts('Claim', 0), result.counts('Claim', 1)]).toEqual([
    [1, 0, 1, 0],
    [0, 0, 1, 0],
  ]);
  expect(result.outputs('Claim')[2][0].book).toEqual({});
  expect((await workshop([order], [takeOrders(), claim()])).counts('Claim')).toEqual([0, 0, 1, 0]);
});

const loseFirstClaim = (lose) =>
  startNetwork(relay.url, async ({ path, number, forward }) => {
    const reply = await forward();
    return path.endsWith('claim') && number === 1 ? lose() : reply;
  });
const serverError = () => new Response('', { status: 500 });

test.each([
  ['the transport', () => undefined, {}],
  ['Retry On Fail', serverError, RETRY_ON_FAIL],
])('a claim whose reply was lost is got back by %s', async (_who, lose, settings) => {
  const network = await loseFirstClaim(lose);
  const result = await workshop(orders('Stool'), [takeOrders(), claim(settings)], network.url);
  expect(result.counts('Claim')).toEqual([1, 0, 0, 0]);
});

test('a retried execution is another claimant, since it can be retried twice', async () => {
  const network = await loseFirstClaim(serverError);
  const failed = await workshop(orders('Stool'), [takeOrders(), claim()], network.url);
  expect((await failed.retry(relay.credential('workshop'))).counts('Claim')).toEqual([0, 0, 1, 0]);
});

test('Confirm refuses the item of a node that failed, and one with no claim', async () => {
  const failing = native('Diary', () => [{ json: { error: 'The diary is down.' } }]);
  const failed = await workshop(orders('Stool'), [takeOrders(), claim(), failing, confirm()]);
  expect(failed.error.description).toContain('write_reported_error');

  const unclaimed = await workshop(orders('Stool'), [takeOrders(), confirm()]);
  expect(unclaimed.error.description).toContain('claim_missing');
});

test('Confirm takes the run and token from its options in another execution', async () => {
  const [[go]] = (await workshop(orders('Stool'), [takeOrders(), claim()])).outputs('Claim');
  const options = { runId: '={{ $json.run }}', claimToken: '={{ $json.token }}' };
  const json = { run: go.relay.run, token: go.relay.claim.token };
  expect((await workshop([{ json }], [confirm({ options })])).counts('Confirm')).toEqual([
    1, 0, 0, 0,
  ]);
});
