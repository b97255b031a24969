import { expect, test } from 'vitest';
import { useBackend } from './support/backend.ts';
import { execute, native } from './support/engine.ts';
import { claim, confirm, orders, takeOrders } from './support/workshop.ts';

const relay = useBackend();
const CONTINUE = { onError: 'continueRegularOutput' };
const fails = () => {
  throw new Error('The diary is down.');
};
const replace = (items) => items.map((_item, index) => ({ json: { id: 1 }, pairedItem: index }));
const keep = (items) => items.map(({ json }, index) => ({ json, pairedItem: index }));

/** What Confirm made of each item: "written", or the code of its refusal. */
async function confirmed(between, before = []) {
  const nodes = [takeOrders(), ...before, claim(), ...between, confirm({}, CONTINUE)];
  const result = await execute(relay.credential('workshop'), orders('Stool', 'Shelf'), nodes);
  const items = result.outputs('Confirm').flat();
  return items.map((json) => json.relay.reason?.code ?? json.relay.outcome);
}

test.each([
  ['Continue', CONTINUE],
  ['Continue (using error output)', { onError: 'continueErrorOutput' }],
  ['the older Continue On Fail', { continueOnFail: true }],
])('a node that throws under %s is not confirmed, whatever surrounds it', async (_name, more) => {
  const diary = native('Diary', fails, more);
  const refused = ['write_node_failed', 'write_node_failed'];
  expect(await confirmed([diary])).toEqual(refused);
  expect(await confirmed([native('Before', replace), diary, native('After', replace)])).toEqual(
    refused,
  );
});

test('a failure is seen through a node that sets no links', async () => {
  const unlinked = native('Code', (items) => [...items, ...items].map(({ json }) => ({ json })));
  expect(await confirmed([native('Diary', fails, CONTINUE), unlinked])).toEqual(
    Array(4).fill('write_node_failed'),
  );
});

test('a node that succeeds and passes its input on is confirmed', async () => {
  expect(await confirmed([native('Diary', keep, CONTINUE)])).toEqual(['written', 'written']);
});

test('a failure before the Claim is no obstacle', async () => {
  const before = [native('Look up', fails, CONTINUE)];
  expect(await confirmed([native('Diary', replace)], before)).toEqual(['written', 'written']);
});

test('an item that leaves by the error output may be written another way', async () => {
  const refuse = (items) => replace(items).map((item) => ({ ...item, json: { error: 'Full.' } }));
  const between = [
    native('Diary', refuse, { onError: 'continueErrorOutput' }),
    native('Wall chart', replace, { after: [['Diary', 1]] }),
  ];
  expect(await confirmed(between)).toEqual(['written', 'written']);
});
