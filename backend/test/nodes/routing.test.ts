import { expect, test } from 'vitest';
import { useBackend } from './support/backend.ts';
import { aiStep, intake, signOff, write } from './support/canvas.ts';
import { execute, loaded, native } from './support/engine.ts';
import { mailItem, takeOrders } from './support/workshop.ts';

const relay = useBackend();
const inbox = (items, nodes, options) =>
  execute(relay.credential('fernoak'), items, nodes, options);
const answer = ({ json }, value) =>
  relay.sim.model.script(json.reference, {
    kind: 'answer',
    value: { confidence: 'high', ...value },
  });

test('no node can be an agent’s tool, and the credential is kept from other nodes', () => {
  const nodes = Object.values(loaded.nodeTypes).map(({ type }) => type.description);
  expect(nodes.map(({ usableAsTool }) => usableAsTool)).toEqual(Array(5).fill(undefined));
  expect(nodes.every(({ codex }) => codex.resources.primaryDocumentation.length > 0)).toBe(true);
  expect(loaded.getCredential('relayBackendApi').type.restrictToSupportedNodes).toBe(true);
});

test('Intake sorts new, finished and automatic mail', async () => {
  const [fresh, spam] = [mailItem(), mailItem()];
  const automatic = mailItem({ headers: { 'Auto-Submitted': 'auto-replied' } });
  answer(spam, { category: 'spam' });
  await inbox([spam], [intake('inbox'), aiStep('inbox/classify')]);

  const result = await inbox([automatic, spam, fresh], [intake('inbox')]);
  const [[work], [done], [aside]] = result.items('Intake');
  expect(work).toEqual({
    json: {
      relay: { run: expect.any(String), process: 'inbox', mode: 'live' },
      key: expect.stringContaining(fresh.json.reference),
      input: { mail: expect.objectContaining({ from: 'alex.sample@mail.example' }) },
    },
    pairedItem: { item: 2 },
  });
  expect(done).toMatchObject({ json: { relay: { outcome: 'done' } }, pairedItem: { item: 1 } });
  expect(aside.json.relay).toMatchObject({ outcome: 'set_aside', reason: { code: 'auto_reply' } });
  expect(aside.pairedItem).toEqual({ item: 0 });
});

test('Intake takes the item of a mail trigger', async () => {
  const json = {
    from: 'Alex Sample <alex.sample@mail.example>',
    subject: 'A table',
    textPlain: 'I would like to order a table.',
    textHtml: '',
    metadata: { 'message-id': '<imap-1@mail.example>' },
  };
  const result = await inbox(
    [{ json }],
    [intake('inbox', { parameters: { source: 'parsedMail' } })],
  );
  expect(result.outputs('Intake')[0][0].input.mail.subject).toBe('A table');
});

test('Intake takes fields and a key, and nothing else of the item', async () => {
  const json = { number: 4711, piece: 'Stool', secret: 'not declared' };
  const result = await execute(relay.credential('workshop'), [{ json }], [takeOrders()]);
  expect(result.outputs('Intake')[0]).toEqual([
    { relay: expect.any(Object), key: '4711', input: { piece: 'Stool', count: null, wood: null } },
  ]);
});

test('a chosen category has its own output, and any other takes the first', async () => {
  const items = [mailItem(), mailItem(), mailItem()];
  ['quote', 'complaint', 'order'].forEach((category, index) => answer(items[index], { category }));
  const parameters = { routeByCategory: true, categories: ['order', 'quote'] };
  const result = await inbox(items, [intake('inbox'), aiStep('inbox/classify', { parameters })]);
  expect(
    result.outputs('AI').map((output) => output.map(({ classify }) => classify.category)),
  ).toEqual([['complaint'], [], [], [], ['order'], ['quote']]);
});

test('a step keeps the item and its files, adds its value, and drops `error`', async () => {
  const item = mailItem();
  const decorate = native('Decorate', ([{ json }]) => [
    { json: { ...json, note: 'kept', error: 'from a look-up' }, binary: item.binary },
  ]);
  const chain = [intake('inbox'), decorate, aiStep('inbox/classify'), write('inbox/record')];
  const [[written]] = (await inbox([item], chain)).items('Write');

  expect(written.binary).toEqual(item.binary);
  expect(written.json).toEqual({
    relay: {
      run: expect.any(String),
      process: 'inbox',
      mode: 'live',
      step: 'record',
      outcome: 'written',
    },
    key: expect.any(String),
    input: expect.any(Object),
    note: 'kept',
    classify: expect.objectContaining({ category: 'order' }),
    record: { targetId: relay.recordsFor(item.json.reference)[0].id },
  });
});

test('spam leaves Write and a later AI step by Skipped', async () => {
  const spam = mailItem();
  answer(spam, { category: 'spam' });
  const reply = aiStep('inbox/reply', { name: 'Reply', after: [['Write', 3]] });
  const result = await inbox(
    [spam],
    [intake('inbox'), aiStep('inbox/classify'), write('inbox/record'), reply],
  );
  expect([result.counts('Write'), result.counts('Reply')]).toEqual([
    [0, 0, 0, 1],
    [0, 0, 0, 1],
  ]);
});

test('each sign-off leaves by its own decision, with the value the person chose', async () => {
  const items = [mailItem(), mailItem(), mailItem()];
  for (const item of items) answer(item, { confidence: 'low' });
  const accepted = await inbox(items, [
    intake('inbox'),
    aiStep('inbox/classify'),
    signOff('inbox/check', { after: [['AI', 1]] }),
  ]);
  const waiting = accepted.outputs('Sign-off')[2];
  await relay.decide('fernoak', waiting[0].relay.run, { category: 'quote' });
  await relay.decide('fernoak', waiting[2].relay.run, null);

  const forged = waiting.map((json) => ({ json: { ...json, classify: { category: 'forged' } } }));
  const held = write('inbox/record', { after: [['Sign-off', 2]] });
  const result = await inbox(forged, [signOff('inbox/check'), held]);
  const [[cleared], [rejected], [pending]] = result.outputs('Sign-off');
  expect(cleared).toMatchObject({ key: waiting[0].key, classify: { category: 'quote' } });
  expect(cleared.relay.decision).toBe('changed');
  expect([rejected.key, rejected.classify]).toEqual([waiting[2].key, undefined]);
  expect([pending.key, pending.classify]).toEqual([waiting[1].key, undefined]);
  expect(result.outputs('Write')[2][0].relay.reason.code).toBe('awaiting_sign_off');
});
