import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/support/index.ts';
import { EXAMPLES, newReference } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const relay = useRelay();
const cleared = async (example) => (await startRun(relay, example)).clear();
const sends = (run) =>
  relay.sim.records.requests.filter((each) => JSON.stringify(each).includes(run.reference));
const UNKNOWN = { outcome: 'held', reason: { code: 'write_unknown' } };

async function takeInMany(example, count) {
  const api = relay.api(example);
  const { input, ...file } = example.item(newReference());
  const names = Array.from({ length: count }, (_, n) => `many-${n}`);
  const results = [];
  if (input) {
    for (let at = 0; at < count; at += 500) {
      results.push(...(await api.intake(names.slice(at, at + 500).map((key) => ({ key, input })))));
    }
  } else {
    for (const name of names) relay.sim.drop.put(file.folder, { ...file, name });
    while (results.length < count) results.push(...(await api.fromSource()).results);
  }
  expect(results.filter(({ outcome }) => outcome === 'work')).toHaveLength(count);
}

describe.for(EXAMPLES)('$slug', (example) => {
  test('scenario 3: five items sent again, after the third was turned away, make five records', async () => {
    const runs = await Promise.all([1, 2, 3, 4, 5].map(() => cleared(example)));
    relay.sim.records.ignoreKeys(example.collection);
    relay.sim.records.script(runs[2].reference, { kind: 'error', status: 429, retryAfter: 30 });
    const write = async () => {
      const results = await relay.api(example).write(
        example.write,
        runs.map(({ id }) => id),
      );
      for (const result of results) expect(result).not.toHaveProperty('error');
      return results.map(({ outcome }) => outcome);
    };

    expect(await write()).toEqual(['written', 'written', 'held', 'written', 'written']);
    expect((await write())[2]).toBe('held');
    expect(sends(runs[2])).toHaveLength(1);
    relay.advance(MINUTE);
    expect((await write()).map((outcome) => outcome === 'written')).toEqual([
      false,
      false,
      true,
      false,
      false,
    ]);
    expect(runs.map((run) => run.records().length)).toEqual([1, 1, 1, 1, 1]);
  });

  test('scenario 8: of three sign-offs, the changed and the rejected one each continue alone', async () => {
    const { field, another, written } = example.choice;
    const [edited, left, rejected] = await Promise.all(
      [1, 2, 3].map(() => startRun(relay, example).then((run) => run.queue())),
    );
    await relay.decide(example.slug, rejected.id, null);
    await relay.decide(example.slug, edited.id, { [field]: another });

    const ids = [edited.id, left.id, rejected.id];
    const events = await relay.sql(
      'select run_id, type, alone from events where run_id = any($1) order by id',
      [ids],
    );
    expect(events).toEqual(
      [rejected, edited].map(({ id }) => ({ run_id: id, type: 'run.decided', alone: true })),
    );
    expect(await edited.ai()).toMatchObject({ outcome: 'usable', value: { [field]: another } });
    expect(await relay.api(example).signOff(example.signOff, ids)).toMatchObject([
      { outcome: 'cleared', decision: 'changed', value: { [field]: another } },
      { outcome: 'pending' },
      { outcome: 'rejected' },
    ]);
    const writes = await relay.api(example).write(example.write, ids);
    expect(writes.map(({ outcome }) => outcome)).toEqual(['written', 'held', 'skipped']);
    expect(edited.records().map(({ body }) => body[written])).toEqual([another]);
    expect([...left.records(), ...rejected.records()]).toEqual([]);
    expect(await rejected.row()).toMatchObject({ state: 'completed' });
  });

  test.for(['commit_then_error', 'commit_then_drop', 'commit_then_hang'])(
    '%s leaves one record: sent again if the target knows keys, else held for a person',
    async (kind) => {
      const run = await cleared(example);
      relay.sim.records.script(run.reference, { kind });
      expect(await run.write()).toMatchObject(example.takesKeys ? { outcome: 'written' } : UNKNOWN);
      relay.advance(10 * MINUTE);
      await run.write();
      expect(run.records()).toHaveLength(1);
      expect(sends(run)).toHaveLength(example.takesKeys ? 2 : 1);
      expect((await run.row()).attention).toBe(example.takesKeys ? null : 'write_unknown');
    },
  );

  test('a write in doubt is not sent again once the target may have forgotten its key', async () => {
    const run = await cleared(example);
    relay.sim.records.script(
      run.reference,
      { kind: 'commit_then_drop' },
      { kind: 'error', status: 429, retryAfter: 60 },
    );
    await run.write();
    const sent = sends(run).length;
    relay.advance(DAY);
    expect(await run.write()).toMatchObject(UNKNOWN);
    expect(sends(run)).toHaveLength(sent);
  });

  test('a writer frozen past its lease makes one record, and its late success is recorded', async () => {
    const run = await cleared(example);
    const frozen = Promise.withResolvers();
    relay.sim.records.script(run.reference, { kind: 'gate', until: frozen.promise });
    const other = await relay.startBackend();
    const first = run.write();
    await expect.poll(run.records).toHaveLength(1);

    relay.advance(MINUTE);
    const second = relay.api(example, other.url).write(example.write, run.id);
    if (example.takesKeys) await expect.poll(() => sends(run).length).toBeGreaterThan(1);
    else expect(await second).toMatchObject(UNKNOWN);
    frozen.resolve();
    await Promise.all([first, second]);

    expect(await run.write()).toMatchObject({
      outcome: 'already_written',
      targetId: run.records()[0].id,
    });
    expect(run.records()).toHaveLength(1);
    expect((await run.row()).attention).toBeNull();
    await other.stop();
  });

  test('a refusal is held for a person and not sent again', async () => {
    const run = await cleared(example);
    relay.sim.records.script(run.reference, { kind: 'error', status: 422 });
    for (let asked = 0; asked < 2; asked++) {
      expect(await run.write()).toMatchObject({
        outcome: 'held',
        reason: { code: 'target_refused' },
      });
    }
    expect(sends(run)).toHaveLength(1);
    expect((await run.row()).attention).toBe('write_refused');
  });

  test('a redirect is not followed', async () => {
    const run = await cleared(example);
    relay.sim.records.script(run.reference, { kind: 'redirect' });
    expect(await run.write()).toMatchObject({ outcome: 'held' });
    expect(sends(run)).toHaveLength(1);
  });

  test('the database itself refuses a second write under one key', async () => {
    const run = await cleared(example);
    await run.write();
    const copy = relay.sql(
      `insert into external_writes (key, run_id, step, generation, target, state, attempt, in_doubt, body_hash, started_at)
       select key, run_id, step, 2, target, 'sending', 1, false, '', now() from external_writes where run_id = $1`,
      [run.id],
    );
    await expect(copy).rejects.toThrow('one_write_per_key');
  });

  test('a test run shows its write and sends nothing, and leaves the live key unused', async () => {
    const run = await (await startRun(relay, example, { mode: 'test' })).clear();
    const shown = await run.write();
    expect(shown).toMatchObject({ outcome: 'written', reason: { code: 'test_run' } });
    // Of an item that travels by reference, n8n is given no body.
    expect(shown.body?.[example.choice.written]).toBe(
      example.byReference ? undefined : example.choice.usual,
    );
    expect(sends(run)).toEqual([]);
    expect((await relay.api(example).intake(run.item)).relay.run).not.toBe(run.id);
  });

  test('scenario 4: after 10,001 keys, the first is still known', async () => {
    const first = await cleared(example);
    await first.write();
    const api = relay.api(example);
    await takeInMany(example, 10_000);
    expect((await api.intake(first.item)).relay.run).toBe(first.id);
    expect(await first.write()).toMatchObject({ outcome: 'already_written' });
    expect(sends(first)).toHaveLength(1);
  });
});
