import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { releaseAttempts } from '../../src/jobs/index.ts';
import { createLedger, createPresence } from '../../src/ledger/index.ts';
import { createEngine, runAiStep, sendWrite } from '../../src/steps/index.ts';
import { SECOND } from '../../src/support/index.ts';
import { DEPOT, depotFiles, placeOrder } from '../support/depot.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const relay = useRelay();
beforeAll(() => relay.apply(depotFiles()));
const [INBOX] = EXAMPLES;

/** Another backend. With a `fault`, its database goes away at that commit, for three statements. */
async function backend(fault = {}) {
  const { owner, environment } = relay;
  const presence = createPresence(relay.databaseUrl, owner.log);
  onTestFinished(presence.close);
  await presence.holder();
  let [commits, failures] = [0, 0];
  async function query(statement) {
    if (statement.name === 'commit changes' && ++commits === fault.atCommit) {
      failures = 3;
      if (fault.lands) await owner.database.query(statement);
    }
    if (failures-- > 0) throw Object.assign(new Error('shutting down'), { code: '57P01' });
    return owner.database.query(statement);
  }
  const ledger = createLedger({ ...owner, database: { query }, presence, stallMs: 120 * SECOND });
  const engine = createEngine({ ...owner, ledger, environment });
  const ask = async (perform, { slug, process }, step, run) => {
    const client = await owner.directory.bySlug(slug);
    return perform(engine, { client, process, step, run, testOnly: false, execution: null });
  };
  return {
    die: presence.close,
    write: (to, { id }) => ask(sendWrite, DEPOT, to, id),
    answer: ({ id }) => ask(runAiStep, INBOX, INBOX.ai, id),
  };
}

describe.for([false, true])('PostgreSQL restarts during a commit (it lands: %s)', (lands) => {
  test('a write’s result is kept', async () => {
    const run = await placeOrder(relay, 'plain');
    const outcome = await (await backend({ atCommit: 2, lands })).write('plain', run);
    expect(outcome).toMatchObject({ targetId: run.records()[0].id });
    expect(run.sends()).toHaveLength(1);
  });

  test('a model’s answer is kept', async () => {
    const run = await startRun(relay, INBOX);
    const outcome = await (await backend({ atCommit: 2, lands })).answer(run);
    expect(outcome).toMatchObject({ outcome: 'usable' });
    expect(await run.calls()).toMatchObject([{ outcome: 'answered' }]);
  });

  test('an intent that was never acted on leaves no doubt', async () => {
    const run = await placeOrder(relay, 'plain');
    const failing = await backend({ atCommit: 1, lands });
    await expect(failing.write('plain', run)).rejects.toThrow('shutting down');
    relay.advance(60 * SECOND);
    expect(await run.write()).toMatchObject({ outcome: 'written' });
    expect(run.sends()).toHaveLength(1);
  });
});

test('a dead backend’s model calls and safe writes go on before their leases end', async () => {
  const gate = Promise.withResolvers();
  const held = { kind: 'gate', until: gate.promise };
  const doomed = await backend();
  const [safe, unsafe] = [
    await placeOrder(relay, 'by_field', held),
    await placeOrder(relay, 'plain', held),
  ];
  const asking = await startRun(relay, INBOX);
  relay.sim.model.script(asking.reference, held);
  const underWay = [
    doomed.write('by_field', safe),
    doomed.write('plain', unsafe),
    doomed.answer(asking),
  ];
  await expect
    .poll(() => [safe.records(), unsafe.records(), asking.modelCalls()].flat())
    .toHaveLength(3);

  async function continuedAfter(milliseconds) {
    await releaseAttempts(relay.owner);
    relay.advance(milliseconds);
    await releaseAttempts(relay.owner);
    const ids = [safe.id, unsafe.id, asking.id];
    const events = await relay.sql('select run_id from events where run_id = any($1)', [ids]);
    return events.map(({ run_id }) => run_id).sort();
  }
  expect(await continuedAfter(6 * SECOND)).toEqual([]);
  await doomed.die();
  await expect.poll(() => continuedAfter(SECOND)).toEqual([safe.id, asking.id].sort());
  expect(await safe.write()).toMatchObject({ outcome: 'written' });
  expect(await asking.ai()).toMatchObject({ outcome: 'usable' });

  gate.resolve();
  await Promise.all(underWay);
  expect([safe.records().length, unsafe.records().length]).toEqual([1, 1]);
});
