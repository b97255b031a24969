import { expect, test } from 'vitest';
import { useBackend } from './support/backend.ts';
import { aiStep, intake, write } from './support/canvas.ts';
import { execute, native } from './support/engine.ts';
import { claim, mailItem, orders, takeOrders } from './support/workshop.ts';

const relay = useBackend();
const inbox = (items, nodes, options) =>
  execute(relay.credential('fernoak'), items, nodes, options);
const modeOf = (result) => result.outputs('Intake')[0][0].relay.mode;
const EDITOR = { mode: 'manual' };

test('in the editor a write is shown and not sent, and the live run is still to come', async () => {
  const item = mailItem();
  const chain = [intake('inbox'), aiStep('inbox/classify'), write('inbox/record')];
  const [[shown]] = (await inbox([item], chain, EDITOR)).outputs('Write');
  expect(shown).toMatchObject({ relay: { mode: 'test' }, record: { body: { tag: 'order' } } });
  expect(relay.recordsFor(item.json.reference)).toHaveLength(0);

  await inbox([item], chain);
  expect(relay.recordsFor(item.json.reference)).toHaveLength(1);
});

test('a test claim never leaves by Go', async () => {
  const result = await execute(
    relay.credential('workshop'),
    orders('Stool'),
    [takeOrders(), claim()],
    EDITOR,
  );
  expect(result.counts('Claim')).toEqual([0, 0, 0, 1]);
});

test.each([
  ['test', { mode: 'evaluation' }, 'auto'],
  ['test', { mode: 'integrated', rootExecutionMode: 'manual' }, 'auto'],
  ['live', { mode: 'integrated', rootExecutionMode: 'trigger' }, 'auto'],
  ['live', { mode: 'manual' }, 'live'],
  ['test', { mode: 'webhook' }, 'test'],
])('a run is %s when started by %j with Run Mode %s', async (expected, start, runMode) => {
  const node = intake('inbox', { parameters: { options: { runMode } } });
  expect(modeOf(await inbox([mailItem()], [node], start))).toBe(expected);
});

test.each([undefined, 'retry'])(
  'a sub-workflow whose origin is %s does not guess',
  async (root) => {
    const start = { mode: 'integrated', rootExecutionMode: root };
    const { error } = await inbox([mailItem()], [intake('inbox')], start);
    expect(error.description).toContain('run_mode_unknown');
  },
);

test('a retried test stays a test, even if the node was set to live in between', async () => {
  const wrongKey = { ...relay.credential('fernoak'), apiKey: 'not a key' };
  const failed = await execute(wrongKey, [mailItem()], [intake('inbox')], EDITOR);
  const retried = await failed.retry(relay.credential('fernoak'), { options: { runMode: 'live' } });
  expect(modeOf(retried)).toBe('test');
});

test.each([
  ['manual', 'test'],
  ['webhook', 'live'],
])('a %s execution that failed before Intake is retried as %s', async (mode, expected) => {
  let tries = 0;
  const flaky = native('Flaky', (items) => (tries++ ? items : Promise.reject(new Error('Down.'))));
  const failed = await inbox([mailItem()], [flaky, intake('inbox')], { mode });
  expect(modeOf(await failed.retry(relay.credential('fernoak')))).toBe(expected);
});

test('the editor acts on a live run only when the node allows it, retried or not', async () => {
  const [live] = (await inbox([mailItem()], [intake('inbox')])).items('Intake');
  const refused = await inbox(live, [aiStep('inbox/classify')], EDITOR);
  expect(refused.error.description).toContain('live_run_in_editor');
  const retried = await refused.retry(relay.credential('fernoak'));
  expect(retried.error.description).toContain('live_run_in_editor');

  const allowed = aiStep('inbox/classify', { parameters: { options: { allowLiveRuns: true } } });
  expect((await inbox(live, [allowed], EDITOR)).counts('AI')).toEqual([1, 0, 0, 0]);
});
