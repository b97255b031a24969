import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { useBackend } from './support/backend.ts';
import { mapped } from './support/canvas.ts';
import { execute, native } from './support/engine.ts';
import { claim, orders, takeOrders } from './support/workshop.ts';

const relay = useBackend();
const run = (items, nodes) => execute(relay.credential('workshop'), items, nodes);

// Each drops the envelope and keeps only the piece, by which a test sees whose run was found.
const bare = ({ json }) => ({ json: { piece: json.piece ?? json.input.piece } });
const linked = (items) => items.map((item, index) => ({ ...bare(item), pairedItem: index }));
const BETWEEN = {
  replace: linked,
  reverse: (items) => linked(items).reverse(),
  dropFirst: (items) => linked(items).slice(1),
  keep: (items) => items.map(({ json }, index) => ({ json, pairedItem: index })),
};
const code = (script, more) => native('Code', script, { type: 'code', ...more });
const piecesClaimed = (result) =>
  result.outputs('Claim')[0].map((json) => [json.piece ?? json.input.piece, json.book.body.piece]);

test('through any chain of linking nodes, every item finds its own run', async () => {
  const chains = fc.array(fc.constantFrom(...Object.keys(BETWEEN)), { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(chains, async (names) => {
      const between = names.map((name, index) => native(`${name} ${index}`, BETWEEN[name]));
      const result = await run(orders('A', 'B', 'C', 'D'), [takeOrders(), ...between, claim()]);
      const pairs = piecesClaimed(result);
      expect(pairs).toHaveLength(4 - names.filter((name) => name === 'dropFirst').length);
      for (const [carried, claimed] of pairs) expect(claimed).toBe(carried);
    }),
    { seed: 3, numRuns: 20 },
  );
});

test.each([
  ['reorders them', (items) => items.map(bare).reverse()],
  ['returns one of them', (items) => [bare(items[1])]],
])('after a Code node that %s, n8n’s guess is refused', async (_what, script) => {
  const { error } = await run(orders('A', 'B'), [takeOrders(), code(script), claim()]);
  expect(error.description).toMatch(/"Code".*run_untraceable/);
});

test.each([
  ['there is one run', ['A'], code((items) => items.map(bare))],
  [
    'it keeps the envelope',
    ['A', 'B'],
    code((items) => items.map(({ json }) => ({ json })).reverse()),
  ],
])('a Code node is no obstacle when %s', async (_when, pieces, node) => {
  const result = await run(orders(...pieces), [takeOrders(), node, claim()]);
  expect(piecesClaimed(result).sort()).toEqual(pieces.map((piece) => [piece, piece]));
});

test('a Code node before Intake, or on another branch, is no obstacle', async () => {
  const result = await run(orders('A', 'B'), [
    native('Earlier', BETWEEN.keep, { type: 'code' }),
    takeOrders(),
    code(linked, { after: [['Intake', 1]] }),
    native('Replace', linked, { after: [['Intake', 0]] }),
    claim({
      after: [
        ['Code', 0],
        ['Replace', 0],
      ],
    }),
  ]);
  expect(piecesClaimed(result)).toEqual([
    ['A', 'A'],
    ['B', 'B'],
  ]);
});

test('an item made from several runs is refused', async () => {
  const aggregate = native('Aggregate', (items) => [
    { json: {}, pairedItem: items.map((_item, item) => ({ item })) },
  ]);
  const { error } = await run(orders('A', 'B'), [takeOrders(), aggregate, claim()]);
  expect(error.description).toContain('run_ambiguous');
});

test('an item that never passed Intake is refused', async () => {
  expect((await run(orders('A'), [claim()])).error.description).toContain('run_missing');
});

test('the Run ID option wins over the envelope, and never falls back to it', async () => {
  const [[other]] = (await run(orders('Other'), [takeOrders()])).outputs('Intake');
  const withRunId = (runId) =>
    claim({
      parameters: { operation: 'claim', fields: mapped({ room: 'Loft' }), options: { runId } },
    });

  const result = await run(orders('Own'), [takeOrders(), withRunId(other.relay.run)]);
  expect(piecesClaimed(result)).toEqual([['Own', 'Other']]);
  const { error } = await run(orders('Own'), [takeOrders(), withRunId('={{ $json.absent }}')]);
  expect(error.message).toContain('"Run ID"');
});
