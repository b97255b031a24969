import { describe, expect, test } from 'vitest';
import { tidy } from '../../src/jobs/index.ts';
import { DAY, HOUR, MINUTE } from '../../src/support/index.ts';
import { EXAMPLES, enquiry, newReference } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { listen } from '../support/listener.ts';
import { signedIn } from '../support/pages.ts';

const relay = useRelay();

async function pass(milliseconds) {
  relay.advance(milliseconds);
  await Promise.all([relay.sweep(), relay.sweep()]);
  await Promise.all([relay.deliver(), relay.deliver()]);
}

describe.for(EXAMPLES)('$slug', (example) => {
  test('a run that nobody carries on is announced once, by a signed event with ids only', async () => {
    const listener = await listen(relay, example);
    const run = await startRun(relay, example);
    await pass(MINUTE);
    expect(listener.eventsOf(run.id)).toEqual([]);
    await pass(2 * MINUTE);
    expect(listener.eventsOf(run.id)).toEqual([
      {
        type: 'run.stalled',
        timestamp: expect.any(String),
        data: { process: example.process, mode: 'live', runs: expect.arrayContaining([run.id]) },
      },
    ]);
  });

  test('a run that keeps stalling needs attention, is still continued, and clears when it moves', async () => {
    const listener = await listen(relay, example);
    const run = await startRun(relay, example);
    for (let hour = 0; hour < 6; hour++) await pass(HOUR);
    expect((await run.row()).attention).toBe('stalled');
    expect(listener.eventsOf(run.id)).toHaveLength(6);
    expect(listener.eventsOf(run.id).at(-1).data.runs).toEqual([run.id]);
    await run.ai();
    expect((await run.row()).attention).toBeNull();
  });

  test('waiting for a person is not stalling', async () => {
    const listener = await listen(relay, example);
    const run = await (await startRun(relay, example)).queue();
    await pass(DAY);
    expect(listener.eventsOf(run.id)).toEqual([]);
  });

  test('a decision waits for a listener, outlasts its outage, and never goes to a test listener', async () => {
    const editor = await listen(relay, example, 'test');
    const run = await (await startRun(relay, example)).queue();
    await relay.decide(example.slug, run.id);
    await relay.deliver();
    const listener = await listen(relay, example);
    listener.status = 404;
    await relay.deliver();
    listener.status = 200;
    await pass(MINUTE);
    await pass(1000);
    expect(listener.eventsOf(run.id).map(({ type }) => type)).toEqual(['run.decided']);
    expect(editor.requests).toEqual([]);
  });

  test.for([
    [{ status: 529 }, 'provider_failed'],
    [{ status: 401 }, 'provider_key_refused'],
    [{ status: 402 }, 'spend_limit'],
    [{ status: 404 }, 'model_not_found'],
    [{ status: 429, errorCode: 'enforced_spend_limit_reached' }, 'spend_limit'],
  ])(
    'a provider that answers %o fails the item, which heals by itself',
    async ([failure, code]) => {
      const listener = await listen(relay, example);
      const run = await startRun(relay, example);
      relay.sim.model.always(run.reference, { kind: 'error', ...failure });
      expect(await run.ai()).toMatchObject({ outcome: 'failed', error: { code } });
      relay.sim.model.reset();
      await pass(HOUR + MINUTE);
      expect(listener.eventsOf(run.id)).toHaveLength(1);
      expect(await run.ai()).toMatchObject({ outcome: 'usable' });
    },
  );

  test('retention empties a finished run and no open one, and a late redelivery stores nothing', async () => {
    const open = await (await startRun(relay, example)).queue();
    const finished = await (await startRun(relay, example)).queue();
    await relay.decide(example.slug, finished.id, null);
    relay.advance(366 * DAY);
    await tidy(relay.owner);

    const redelivered = await relay.api(example).intake(finished.item);
    expect(redelivered).toEqual({
      outcome: 'done',
      relay: expect.objectContaining({ run: finished.id }),
    });
    const kept = await relay.sql('select distinct run_id from contents where run_id = any($1)', [
      [open.id, finished.id],
    ]);
    expect(kept).toEqual([{ run_id: open.id }]);
    expect(await finished.write()).toMatchObject({ outcome: 'skipped' });
  });
});

test('a test run that outlives retention leaves the queue', async () => {
  const run = await (await startRun(relay, EXAMPLES[0], { mode: 'test' })).queue();
  relay.advance(366 * DAY);
  await tidy(relay.owner);
  const reviewer = await signedIn(relay, EXAMPLES[0].slug);
  expect((await reviewer.get('/app/review?mode=test')).html).toContain('Nothing is waiting');
  expect((await run.row()).state).toBe('set_aside');
});

test('a backend that is stopped records the answer that it was waiting for', async () => {
  const [example] = EXAMPLES;
  const run = await startRun(relay, example);
  relay.sim.model.script(run.reference, { kind: 'delay', ms: 300 });
  const other = await relay.startBackend();
  const answer = relay.api(example, other.url).ai(example.ai, run.id);
  await expect.poll(run.modelCalls).toHaveLength(1);
  await other.stop();
  expect(await run.ai()).toEqual(await answer);
  expect(run.modelCalls()).toHaveLength(1);
});

test('automatic mail is set aside and ends there; unreadable mail is kept for a person', async () => {
  const api = relay.api(EXAMPLES[0]);
  const reference = newReference();
  const [away, junk] = await api.intake([
    enquiry(reference, { headers: { 'Auto-Submitted': 'auto-replied' } }),
    { input: { mail: { raw: Buffer.from([0xff, 0xd8, 0xff]).toString('base64') } } },
  ]);
  expect(away).toMatchObject({ outcome: 'set_aside', reason: { code: 'auto_reply' } });
  expect(await api.ai('classify', away.relay.run)).toMatchObject({ outcome: 'skipped' });
  expect(relay.sim.model.callsWith(reference)).toEqual([]);
  expect(junk).toMatchObject({ outcome: 'set_aside', reason: { code: 'unsupported_format' } });
  const [row] = await relay.sql('select attention from runs where id = $1', [junk.relay.run]);
  expect(row.attention).toBe('unreadable');
});
