import { describe, expect, test } from 'vitest';
import { previewReplay, replay, setStopSwitch } from '../../src/operations/index.ts';
import { HOUR } from '../../src/support/index.ts';
import { EXAMPLES, newReference } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { listen } from '../support/listener.ts';
import { WORKSHOP, workshopFiles } from '../support/workshop.ts';

const relay = useRelay();

async function orderFor(slug, ids, toLatest = false) {
  const client = await relay.owner.directory.bySlug(slug);
  return { runs: ids.map((id) => ({ client, id })), toLatest };
}

async function stopSwitch({ slug }, stopped) {
  const client = await relay.owner.directory.bySlug(slug);
  await setStopSwitch(relay.owner, { client, processId: client.processes[0].id, stopped }, null);
}

describe.for(EXAMPLES)('$slug', (example) => {
  test('a replay redoes an invalid step, and never a recorded answer or write', async () => {
    const listener = await listen(relay, example);
    const [invalid, written] = await Promise.all([1, 2].map(() => startRun(relay, example)));
    relay.sim.model.always(invalid.reference, { kind: 'prose' });
    await invalid.ai();
    relay.sim.model.reset();
    await (await written.clear()).write();

    const order = await orderFor(example.slug, [invalid.id, written.id]);
    const preview = await previewReplay(relay.owner, order);
    expect(preview.steps[0].runs).toEqual({ redo: 1, skip: 1 });
    expect(await invalid.ai()).toMatchObject({ outcome: 'invalid' });
    expect(await replay(relay.owner, order, null)).toEqual(preview);

    await relay.deliver();
    expect(listener.eventsOf(invalid.id)).toMatchObject([{ type: 'run.replayed' }]);
    expect((await invalid.row()).attention).toBeNull();
    for (const run of [invalid, written]) await (await run.clear()).write();
    expect(
      [invalid, written].map((run) => [run.modelCalls().length, run.records().length]),
    ).toEqual([
      [4, 1],
      [1, 1],
    ]);
    const audited = await relay.sql(
      "select from audit_entries where action = 'run.replayed' and run_id = any($1)",
      [[invalid.id, written.id]],
    );
    expect(audited).toHaveLength(2);
  });

  test('a replay sends a refused write again, but not one in doubt, and signs nothing', async () => {
    const [refused, doubtful] = await Promise.all(
      [1, 2].map(async () => (await startRun(relay, example)).clear()),
    );
    const waiting = await (await startRun(relay, example)).queue();
    relay.sim.records.script(refused.reference, { kind: 'error', status: 422 });
    relay.sim.records.script(
      doubtful.reference,
      { kind: 'commit_then_drop' },
      { kind: 'error', status: 400 },
    );
    await Promise.all([refused.write(), doubtful.write()]);

    const { steps } = await replay(
      relay.owner,
      await orderFor(example.slug, [refused.id, doubtful.id, waiting.id]),
      null,
    );
    expect(steps[1].runs).toEqual({ skip: 2, wait: 1 });
    expect(steps[2].runs).toEqual({ redo: 1, refuse: 1, run: 1 });
    const writes = await Promise.all([refused, doubtful, waiting].map((run) => run.write()));
    expect(writes.map(({ outcome }) => outcome)).toEqual(['written', 'held', 'held']);
    expect([refused, doubtful, waiting].map((run) => run.records().length)).toEqual([1, 1, 0]);
  });

  test('a stopped process accepts work and holds it, and continues it when resumed', async () => {
    const listener = await listen(relay, example);
    const answered = await (await startRun(relay, example)).clear();
    await stopSwitch(example, true);
    const fresh = await startRun(relay, example);
    const held = { reason: { code: 'stopped' } };
    expect(await fresh.ai()).toMatchObject({ outcome: 'needs_person', ...held });
    expect(await fresh.signOff()).toMatchObject({ outcome: 'pending' });
    expect(await answered.write()).toMatchObject({ outcome: 'held', ...held });
    expect(await (await startRun(relay, example, { mode: 'test' })).ai()).toMatchObject({
      outcome: 'usable',
    });
    relay.advance(HOUR);
    await relay.sweep();
    const latest = await startRun(relay, example);
    await relay.deliver();
    expect([listener.eventsOf(fresh.id), fresh.modelCalls(), answered.records()]).toEqual([
      [],
      [],
      [],
    ]);

    await stopSwitch(example, false);
    await relay.sweep();
    await relay.deliver();
    for (const run of [fresh, latest]) expect(listener.eventsOf(run.id)).toHaveLength(1);
    expect(await fresh.ai()).toMatchObject({ outcome: 'usable' });
    expect(await answered.write()).toMatchObject({ outcome: 'written' });
  });
});

async function invoices(count, text = newReference()) {
  const items = Array.from({ length: count }, () => ({ key: newReference(), input: { text } }));
  return (await relay.api(WORKSHOP).intake(items)).map((result) => result.relay.run);
}

test('the stop switch also holds calls that were queued for the provider', async () => {
  await relay.apply(workshopFiles());
  const [text, gate] = [newReference(), Promise.withResolvers()];
  relay.sim.model.always(text, { kind: 'gate', until: gate.promise });
  const batch = relay.api(WORKSHOP).ai('read', await invoices(10, text));
  await expect.poll(() => relay.sim.model.callsWith(text), { interval: 10 }).toHaveLength(3);
  await stopSwitch(WORKSHOP, true);
  gate.resolve();
  await batch;
  expect(relay.sim.model.callsWith(text)).toHaveLength(3);
  await stopSwitch(WORKSHOP, false);
});

test('a replay can move a run to a fixed prompt, but not to a version that no longer fits', async () => {
  await relay.apply(workshopFiles());
  const text = newReference();
  const [run] = await invoices(1, text);
  relay.sim.model.always(text, { kind: 'prose' });
  await relay.api(WORKSHOP).ai('read', run);
  relay.sim.model.reset();

  const unfit = workshopFiles();
  unfit['processes/invoices.yaml'] = unfit['processes/invoices.yaml'].replace(
    'input:',
    'input:\n  more: { type: text }',
  );
  await relay.apply(unfit);
  const refusal = await replay(relay.owner, await orderFor(WORKSHOP.slug, [run], true), null);
  expect(refusal).toMatchObject({ runs: 0, refused: { incompatible_version: 1 } });

  await relay.apply(workshopFiles({ prompt: 'A better prompt.' }));
  await replay(relay.owner, await orderFor(WORKSHOP.slug, [run], true), null);
  expect(await relay.api(WORKSHOP).ai('read', run)).toMatchObject({ outcome: 'usable' });
  expect(relay.sim.model.callsWith(text).at(-1).request.system[0].text).toBe('A better prompt.');
});
