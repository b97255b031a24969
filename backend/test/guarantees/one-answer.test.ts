import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../src/support/index.ts';
import { EXAMPLES, enquiry, newReference } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const relay = useRelay();

describe.for(EXAMPLES)('$slug', (example) => {
  test('scenario 1: 13 deliveries at once, on two backends, share one run and one call', async () => {
    const other = await relay.startBackend();
    const reference = newReference();
    relay.sim.model.script(reference, { kind: 'delay', ms: 150 });
    const apis = Array.from({ length: 13 }, (_, n) =>
      relay.api(example, n % 2 ? other.url : relay.url),
    );

    const answers = await Promise.all(
      apis.map(async (api) =>
        api.ai(example.ai, (await api.intake(example.item(reference))).relay.run),
      ),
    );
    expect(answers).toEqual(Array(13).fill(answers[0]));
    expect(answers[0].outcome).toBe('usable');
    expect(relay.sim.model.callsWith(reference)).toHaveLength(1);

    const { run } = answers[0].relay;
    const signOffs = await Promise.all(apis.map((api) => api.signOff(example.signOff, run)));
    if (signOffs[0].outcome === 'pending') await relay.decide(example.slug, run);
    const writes = await Promise.all(apis.map((api) => api.write(example.write, run)));
    const records = relay.sim.records.requests.filter((each) =>
      JSON.stringify(each).includes(reference),
    );
    expect(records).toHaveLength(1);
    expect(writes.map(({ outcome }) => outcome).sort()).toEqual([
      ...Array(12).fill('already_written'),
      'written',
    ]);
    expect(new Set(writes.map(({ targetId }) => targetId)).size).toBe(1);
    await other.stop();
  });

  test('a redelivery, another backend and a week’s delay all get the recorded answer', async () => {
    const run = await startRun(relay, example);
    const answer = await run.ai();
    relay.advance(7 * 24 * 60 * MINUTE);
    const other = await relay.startBackend();
    const api = relay.api(example, other.url);
    expect((await api.intake(run.item)).relay.run).toBe(run.id);
    expect(await api.ai(example.ai, run.id)).toEqual(answer);
    expect(run.modelCalls()).toHaveLength(1);
    await other.stop();
  });

  test('an invalid step stays invalid on redelivery', async () => {
    const run = await startRun(relay, example);
    relay.sim.model.always(run.reference, { kind: 'prose' });
    await run.ai();
    relay.sim.model.reset();
    expect(await run.ai()).toMatchObject({ outcome: 'invalid' });
    expect(run.modelCalls()).toHaveLength(3);
  });

  test('one bad item neither fails nor re-bills the others in its batch', async () => {
    const runs = await Promise.all([1, 2, 3].map(() => startRun(relay, example)));
    relay.sim.model.always(runs[1].reference, { kind: 'prose' });
    const batch = [runs[0].id, runs[1].id, 'not a run', runs[2].id, runs[0].id];
    for (let delivery = 0; delivery < 2; delivery++) {
      const results = await relay.api(example).ai(example.ai, batch);
      expect(results.map(({ outcome }) => outcome)).toEqual([
        'usable',
        'invalid',
        'failed',
        'usable',
        'usable',
      ]);
    }
    expect(runs.map((run) => run.modelCalls().length)).toEqual([1, 3, 1]);
  });

  test.for(['before', 'after'])(
    'an answer that arrives %s its successor’s, with its lease gone, is costed and discarded',
    async (when) => {
      const { field, usual } = example.choice;
      const run = await startRun(relay, example);
      const [frozen, successor] = [Promise.withResolvers(), Promise.withResolvers()];
      const gates = [frozen, successor].map(({ promise }) => ({ kind: 'gate', until: promise }));
      relay.sim.model.script(run.reference, ...gates);
      const first = run.ai();
      await expect.poll(run.modelCalls).toHaveLength(1);

      relay.advance(3 * MINUTE);
      const other = await relay.startBackend();
      const second = relay.api(example, other.url).ai(example.ai, run.id);
      await expect.poll(run.modelCalls).toHaveLength(2);
      const [earlier, later] = when === 'before' ? [frozen, successor] : [successor, frozen];
      earlier.resolve();
      await expect
        .poll(async () => (await run.calls()).some((call) => call.finished_at))
        .toBe(true);
      later.resolve();

      expect(await first).toEqual(await second);
      expect((await second).value[field]).toBe(usual);
      const calls = await run.calls();
      expect(calls.map(({ outcome }) => outcome)).toEqual(['superseded', 'answered']);
      expect(Number(calls[0].cost_usd)).toBeGreaterThan(0);
      await other.stop();
    },
  );

  test('the database itself refuses to change an answer', async () => {
    const run = await startRun(relay, example);
    await run.ai();
    for (const change of ["step_results set state = 'running'", "contents set sealed = ''"]) {
      const update = relay.sql(`update ${change} where run_id = $1`, [run.id]);
      await expect(update).rejects.toThrow('cannot be changed');
    }
  });
});

// A privileged client's keys are made by Relay, from each document's name and words.
describe.for(EXAMPLES.filter(({ privileged }) => !privileged))('$slug', (example) => {
  test('the same key with other input is a conflict, and the same input with a new key is new', async () => {
    const run = await startRun(relay, example);
    const api = relay.api(example);
    const conflict = await api.intake(example.item(run.reference, 'Something else.'));
    expect(conflict).toMatchObject({ outcome: 'failed', error: { code: 'key_conflict' } });
    expect((await api.intake({ ...run.item, key: 'another key' })).relay.run).not.toBe(run.id);
  });

  test('the order of keys, and fields that the process does not declare, are not input', async () => {
    const run = await startRun(relay, example);
    const input = Object.fromEntries([
      ['executionUrl', 'x'],
      ...Object.entries(run.item.input).reverse(),
    ]);
    const again = await relay.api(example).intake({ ...run.item, input });
    expect(again).toMatchObject({ outcome: 'work', relay: { run: run.id } });
    expect(JSON.stringify(again)).not.toContain('executionUrl');
  });
});

test('a mail’s transport headers are not input', async () => {
  const api = relay.api(EXAMPLES[0]);
  const reference = newReference();
  const first = await api.intake(enquiry(reference, { headers: { Received: 'from a.example' } }));
  expect(await api.intake(enquiry(reference, { headers: { Received: 'from b.example' } }))).toEqual(
    first,
  );
});
