import { describe, expect, test } from 'vitest';
import { useBackend } from './support/backend.ts';
import { aiStep, chosen, intake, signOff, write } from './support/canvas.ts';
import { execute, native } from './support/engine.ts';
import { mailItem } from './support/workshop.ts';

const relay = useBackend();
const SETTINGS = ['stopWorkflow', 'continueRegularOutput', 'continueErrorOutput'];

/** Puts out what `$('Trigger').item` gives for each item on one output. */
const lookBack = (name, from) =>
  native(
    name,
    (items, context) =>
      items.map((_item, index) => ({
        json: context.evaluateExpression("{{ $('Trigger').item.json }}", index),
        pairedItem: index,
      })),
    { after: [from] },
  );

test.each(SETTINGS)('each branch finds its own source item under %s', async (onError) => {
  const [invalid, usable, unsure] = [mailItem(), mailItem(), mailItem()];
  relay.sim.model.always(invalid.json.reference, { kind: 'prose' });
  relay.sim.model.always(unsure.json.reference, { kind: 'answer', value: { confidence: 'low' } });

  const branches = ['Usable', 'Needs person', 'Invalid'];
  const result = await execute(
    relay.credential('fernoak'),
    [invalid, usable, unsure],
    [
      intake('inbox', { onError }),
      aiStep('inbox/classify', { onError }),
      ...branches.map((name, output) => lookBack(name, ['AI', output])),
    ],
  );
  expect(branches.map((name) => result.outputs(name)[0])).toEqual([
    [usable.json],
    [unsure.json],
    [invalid.json],
  ]);
  expect(result.outputs('AI')[2][0]).not.toHaveProperty('classify');
});

test('one failed item takes the error output, still linked, and the others go on', async () => {
  const [first, last] = [mailItem(), mailItem()];
  const empty = { json: { reference: 'no mail here' } };
  const result = await execute(
    relay.credential('fernoak'),
    [first, empty, last],
    [
      intake('inbox', { onError: 'continueErrorOutput' }),
      lookBack('Work', ['Intake', 0]),
      lookBack('Error', ['Intake', 3]),
    ],
  );
  expect(result.outputs('Work')[0]).toEqual([first.json, last.json]);
  expect(result.outputs('Error')[0]).toEqual([empty.json]);
  expect(result.outputs('Intake')[3][0].details).toMatchObject({
    code: 'mail_missing',
    itemIndex: 1,
  });
});

test('under Stop Workflow the error names the item, the cause and the remedy', async () => {
  const { error } = await execute(
    relay.credential('fernoak'),
    [mailItem(), { json: {} }],
    [intake('inbox')],
  );
  expect(error).toMatchObject({
    message: 'This item has no binary field "data" to read a mail from.',
    description: expect.stringMatching(/message\/rfc822.*\(Code: mail_missing\)$/),
    context: { itemIndex: 1 },
  });
});

test('an item that Intake refused says so, and no step takes it', async () => {
  const onError = 'continueRegularOutput';
  const result = await execute(
    relay.credential('fernoak'),
    [{ json: {} }],
    [intake('inbox', { onError }), aiStep('inbox/classify', { after: [['Intake', 2]] })],
  );
  expect(result.outputs('Intake')[2][0].relay).toEqual({
    outcome: 'failed',
    accepted: false,
    reason: expect.objectContaining({ code: 'mail_missing' }),
  });
  expect(result.error.description).toContain('not_accepted');
});

const NODES = [
  { make: intake, choice: 'inbox', failureOutput: 2, outputs: 3 },
  { make: aiStep, choice: 'inbox/classify', failureOutput: 2, outputs: 4 },
  { make: signOff, choice: 'inbox/check', failureOutput: 2, outputs: 3 },
  { make: write, choice: 'inbox/record', failureOutput: 2, outputs: 4 },
];

const FAULTS = [
  { code: 'unauthorized', credential: { apiKey: 'not a key' } },
  { code: 'request_not_sent', settings: { credentials: undefined } },
  { code: 'bad_parameter', settings: { parameters: { options: { retryFor: -1 } } } },
  {
    code: 'node_misconfigured',
    settings: { parameters: { options: { retryFor: "={{ $('Nowhere').item.json }}" } } },
  },
];

describe.each(NODES)('a failure of $choice never leaves by the first output', (node) => {
  async function run({ credential, settings }, more) {
    const envelope = { run: 'a-run', process: 'inbox', mode: 'live' };
    const items = [mailItem(), mailItem()].map((item) => ({ ...item, json: { relay: envelope } }));
    const drawn = node.make(node.choice, { name: 'Node', ...settings, ...more });
    return execute({ ...relay.credential('fernoak'), ...credential }, items, [drawn]);
  }
  const only = (output, outputs) =>
    Array.from({ length: outputs }, (_, at) => (at === output ? 2 : 0));

  test.each(FAULTS)('$code', async (fault) => {
    const stopped = await run(fault, {});
    expect(stopped.error.description).toContain(fault.code);
    expect(stopped.items('Node')).toEqual([]);

    for (const setting of [{ onError: 'continueRegularOutput' }, { continueOnFail: true }]) {
      const continued = await run(fault, { ...setting, retryOnFail: true });
      expect(continued.counts('Node')).toEqual(only(node.failureOutput, node.outputs));
      const [item] = continued.outputs('Node')[node.failureOutput];
      expect(item).toEqual({ relay: expect.objectContaining({ outcome: 'failed' }) });
      expect(item.relay.reason.code).toBe(fault.code);
    }

    const diverted = await run(fault, { onError: 'continueErrorOutput', retryOnFail: true });
    expect(diverted.counts('Node')).toEqual(only(node.outputs, node.outputs + 1));
    expect(diverted.outputs('Node').at(-1)[1].details).toMatchObject({
      code: fault.code,
      itemIndex: 1,
    });
  });
});

test('the error output comes after the category outputs', async () => {
  const parameters = { step: chosen('classify'), routeByCategory: true, categories: ['order'] };
  const node = aiStep('', { parameters, onError: 'continueErrorOutput' });
  const result = await execute(relay.credential('fernoak'), [{ json: {} }], [node]);
  expect(result.counts('AI')).toEqual([0, 0, 0, 0, 0, 1]);
});
