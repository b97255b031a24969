import { beforeAll, expect, test } from 'vitest';
import { EXAMPLES, newReference } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { WORKSHOP, readInvoice, workshopFiles } from '../support/workshop.ts';

const relay = useRelay({ server: { answerWithinMs: 2500 } });
beforeAll(() => relay.apply(workshopFiles()));
const [INBOX] = EXAMPLES;

async function invoices(count) {
  const items = Array.from({ length: count }, () => ({
    key: newReference(),
    input: { text: newReference() },
  }));
  const runs = (await relay.api(WORKSHOP).intake(items)).map((result) => result.relay.run);
  return { runs, texts: items.map(({ input }) => input.text) };
}

test('no more calls are in flight than the provider allows', async () => {
  relay.sim.model.latencyMs = 30;
  await relay.api(WORKSHOP).ai('read', (await invoices(12)).runs);
  relay.sim.model.latencyMs = 0;
  expect(relay.sim.model.peakConcurrency).toBe(3);
});

test('retry-after holds back every call to that provider', async () => {
  const { runs, texts } = await invoices(2);
  relay.sim.model.script(texts[0], { kind: 'error', status: 429, retryAfter: 1 });
  const first = relay.api(WORKSHOP).ai('read', runs[0]);
  await expect
    .poll(() => relay.sql("select from ai_calls where reason = 'rate_limited'"))
    .toHaveLength(1);
  await Promise.all([first, relay.api(WORKSHOP).ai('read', runs[1])]);
  const [refused, ...later] = texts.flatMap((text) => relay.sim.model.callsWith(text));
  expect(later).toHaveLength(2);
  for (const call of later)
    expect(call.receivedAt - refused.receivedAt).toBeGreaterThanOrEqual(990);
});

test('a call that hangs is given up and made again', async () => {
  const { runs, texts } = await invoices(1);
  relay.sim.model.script(texts[0], { kind: 'hang' });
  await expect
    .poll(async () => (await relay.api(WORKSHOP).ai('read', runs[0])).outcome)
    .toBe('usable');
  expect(relay.sim.model.callsWith(texts[0])).toHaveLength(2);
});

test('a slow item is answered as working, and asking again joins its call', async () => {
  const run = await startRun(relay, INBOX);
  const slow = Promise.withResolvers();
  relay.sim.model.script(run.reference, { kind: 'gate', until: slow.promise });
  expect(await run.ai()).toEqual({ outcome: 'working' });
  slow.resolve();
  expect(await run.ai()).toMatchObject({ outcome: 'usable' });
  expect(run.modelCalls()).toHaveLength(1);
});

test('spam completes its run with nothing written and no reply drafted', async () => {
  const run = await startRun(relay, INBOX);
  relay.sim.model.script(run.reference, { kind: 'answer', value: { category: 'spam' } });
  await run.ai();
  expect(await run.write()).toMatchObject({ outcome: 'skipped' });
  expect(await relay.api(INBOX).ai('reply', run.id)).toMatchObject({ outcome: 'skipped' });
  expect(await relay.api(INBOX).intake(run.item)).toMatchObject({ outcome: 'done' });
  expect(run.modelCalls()).toHaveLength(1);
});

test('a later prompt waits for the person, and then reads their value', async () => {
  const run = await (await startRun(relay, INBOX)).queue();
  const reply = () => relay.api(INBOX).ai('reply', run.id);
  expect(await reply()).toMatchObject({
    outcome: 'needs_person',
    reason: { code: 'awaiting_sign_off' },
  });
  await relay.decide(INBOX.slug, run.id, { category: 'complaint' });
  await reply();
  expect(run.modelCalls()[1].text).toContain('"classify.category":"complaint"');
});

test.for([
  [1000, 'cleared'],
  [1000.01, 'pending'],
])('with a condition on the sign-off, a total of %d is %s', async ([total, outcome]) => {
  const run = await readInvoice(relay, newReference(), total);
  expect(await relay.api(WORKSHOP).signOff('approve', run)).toMatchObject({ outcome });
});

test('each item of an intake has its own result', async () => {
  const results = await relay
    .api(WORKSHOP)
    .intake([
      { key: 17, input: { text: 'Fine' } },
      { input: { text: 'No key' } },
      { key: 'blank', input: { text: ' ' } },
      { key: 'long', input: { text: 'x'.repeat(10_001) } },
      { key: ' 17 ', input: { text: 'Fine' } },
    ]);
  expect(results.map(({ key, error }) => key ?? error.code)).toEqual([
    '17',
    'bad_key',
    'bad_input',
    'bad_input',
    '17',
  ]);
  expect(results[4].relay).toEqual(results[0].relay);
});

test('a request past the limits is refused whole, with its cause', async () => {
  const body = { process: 'invoices', step: 'read', items: Array(501).fill({ run: 'x' }) };
  const reply = await relay.request(relay.keys.workshop, 'POST', '/v1/steps/ai', body);
  expect(reply.status).toBe(400);
  expect(reply.body.error.suggestion).toContain('1 to 500 items');
});

test('health and readiness need no key', async () => {
  for (const path of ['/healthz', '/readyz'])
    expect((await fetch(relay.url + path)).status).toBe(200);
});
