import { describe, expect, onTestFinished, test } from 'vitest';
import { openRelay } from '../../src/app.ts';
import { verifyChain } from '../../src/audit/index.ts';
import { addContentKey } from '../../src/clients/index.ts';
import { tidy } from '../../src/jobs/tidy.ts';
import { holdsOf, isOnHold } from '../../src/ledger/index.ts';
import {
  changeMasterSecret,
  placeHold,
  releaseHold,
  rotateContentKey,
} from '../../src/operations/index.ts';
import { DAY, inTransaction, readSettings, unseal } from '../../src/support/index.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const relay = useRelay();
const REASON = 'Dispute with a fixture supplier';

const contentsOf = (run) => relay.sql('select * from contents where run_id = $1', [run.id]);
const plain = (key, { run_id, slot, sealed }) =>
  unseal(key, `${run_id}/${slot}`, sealed).toString();
const audited = async ({ id }, pattern) => {
  const text =
    'select action from audit_entries where client_id = $1 and action like $2 order by position';
  return (await relay.sql(text, [id, pattern])).map(({ action }) => action);
};

async function keptAfterRetention(...runs) {
  relay.advance(3661 * DAY);
  await tidy(relay.owner);
  return Promise.all(runs.map(async (run) => (await contentsOf(run)).length > 0));
}

describe.for(EXAMPLES)('$slug', (example) => {
  const clientNow = () => relay.owner.directory.bySlug(example.slug);

  async function finishedRun(of = example) {
    const run = await (await startRun(relay, of)).queue();
    await relay.decide(of.slug, run.id, null);
    return run;
  }

  test('a hold on a run keeps that run alone, until it is released', async () => {
    const client = await clientNow();
    const [held, other] = [await finishedRun(), await finishedRun()];
    const hold = await placeHold(relay.owner, { client, run: held.id, reason: REASON }, null);
    expect(await holdsOf(relay.owner.database, client)).toEqual([hold]);
    expect(await isOnHold(relay.owner.database, client, held.id)).toBe(true);
    expect(await isOnHold(relay.owner.database, client, other.id)).toBe(false);
    expect(await keptAfterRetention(held, other)).toEqual([true, false]);
    const tooLate = placeHold(relay.owner, { client, run: other.id, reason: REASON }, null);
    await expect(tooLate).rejects.toThrow('already been deleted');

    await releaseHold(relay.owner, { client, id: hold.id }, null);
    expect(await keptAfterRetention(held)).toEqual([false]);
    expect(await audited(client, 'hold.%')).toEqual(['hold.placed', 'hold.released']);
  });

  test('a hold on a client keeps later runs and test runs, and nobody else’s', async () => {
    const client = await clientNow();
    const stranger = EXAMPLES.find((each) => each !== example);
    const { id } = await placeHold(relay.owner, { client, reason: REASON }, null);
    const tested = await startRun(relay, example, { mode: 'test' });
    const runs = [await finishedRun(), tested, await finishedRun(stranger)];
    expect(await keptAfterRetention(...runs)).toEqual([true, true, false]);
    const [stored] = await relay.sql('select sealed_reason from legal_holds');
    expect(stored.sealed_reason.includes('Dispute')).toBe(false);

    const other = await relay.owner.directory.bySlug(stranger.slug);
    await expect(releaseHold(relay.owner, { client: other, id }, null)).rejects.toThrow(
      'no such hold',
    );
    const foreign = placeHold(relay.owner, { client, run: runs[2].id, reason: REASON }, null);
    await expect(foreign).rejects.toThrow('no such run');
    await releaseHold(relay.owner, { client, id }, null);
  });

  test('rotation moves all content to a new key, and a redelivery is still recognised', async () => {
    const before = await clientNow();
    const run = await (await startRun(relay, example)).queue();
    const texts = (await contentsOf(run)).map((row) => plain(before.keys.content, row));
    expect(await rotateContentKey(relay.owner, before)).toMatchObject({ resumed: false });

    const { keys } = await clientNow();
    const rows = await contentsOf(run);
    expect(rows.map((row) => plain(keys.content, row)).sort()).toEqual(texts.sort());
    for (const row of rows) expect(() => plain(before.keys.content, row)).toThrow();
    expect(
      await relay.sql('select id from content_keys where client_id = $1', [before.id]),
    ).toEqual([{ id: keys.contentId }]);
    expect(await audited(before, 'content_key.%')).toEqual([
      'content_key.added',
      'content_key.destroyed',
    ]);
    expect((await relay.api(example).intake(run.item)).relay.run).toBe(run.id);
    await run.ai();
    expect(run.modelCalls()).toHaveLength(1);
  });

  test('a rotation that was cut short leaves everything readable, and is resumed', async () => {
    const { database, masterKey } = relay.owner;
    const run = await startRun(relay, example);
    await inTransaction(database, async (each) =>
      addContentKey(each, masterKey, await clientNow(), 2),
    );
    const halfway = await clientNow();
    await run.queue();
    expect(new Set((await contentsOf(run)).map(({ key_id }) => key_id)).size).toBe(2);

    expect(await rotateContentKey(relay.owner, halfway)).toMatchObject({ resumed: true });
    expect((await clientNow()).keys).toEqual({ ...halfway.keys, retiring: undefined });
    expect(await relay.decide(example.slug, run.id, null)).toMatchObject({ outcome: 'recorded' });
  });

  test('an answer that is on its way during a rotation is recorded, under the new key', async () => {
    const run = await startRun(relay, example);
    const gate = Promise.withResolvers();
    relay.sim.model.script(run.reference, { kind: 'gate', until: gate.promise });
    const answered = run.ai();
    await expect.poll(run.modelCalls, { timeout: 10_000 }).toHaveLength(1);
    await rotateContentKey(relay.owner, await clientNow());
    gate.resolve();
    await answered;
    const { keys } = await clientNow();
    const answer = (await contentsOf(run)).find(({ slot }) => slot === `answer:${example.ai}`);
    expect(JSON.parse(plain(keys.content, answer))).toBeTypeOf('object');
    expect(run.modelCalls()).toHaveLength(1);
  });
});

const [INBOX] = EXAMPLES;
const inbox = () => relay.owner.directory.bySlug(INBOX.slug);

test('a delivery that was read under a key since destroyed is stored under the new one', async () => {
  const { ledger } = relay.owner;
  const { client, version, record } = await ledger.load(
    await inbox(),
    (await startRun(relay, INBOX)).id,
  );
  await rotateContentKey(relay.owner, client);
  const content = [['input', { key: 'late' }]];
  const late = await ledger.accept({
    ...record,
    keyHash: 'late',
    client,
    version,
    content,
    searchTerms: [],
  });
  expect((await ledger.reload(late)).content.get('input')).toEqual({ key: 'late' });
});

test('rotations during a busy batch lose nothing and ask nothing twice', async () => {
  const api = relay.api(INBOX);
  const items = Array.from({ length: 250 }, (_, index) => INBOX.item(`BUSY-${1000 + index}`));
  const ids = (await api.intake(items)).map((result) => result.relay.run);
  const rotate = async () => rotateContentKey(relay.owner, await inbox());
  const [answers] = await Promise.all([api.ai(INBOX.ai, ids), rotate(), rotate()]);
  expect(new Set(answers.map(({ outcome }) => outcome))).toEqual(new Set(['usable']));
  expect(await api.ai(INBOX.ai, ids)).toEqual(answers);
  expect(relay.sim.model.callsWith('BUSY-')).toHaveLength(250);
  expect((await inbox()).keys.retiring).toBeUndefined();
});

test('retention waits for a hold that is being placed', async () => {
  const client = await inbox();
  const run = await startRun(relay, INBOX, { mode: 'test' });
  const [begun, gate] = [Promise.withResolvers(), Promise.withResolvers()];
  onTestFinished(() => gate.resolve());
  const audit = { recordIn: () => (begun.resolve(), gate.promise) };
  const placed = placeHold({ ...relay.owner, audit }, { client, reason: REASON }, null);
  await begun.promise;
  const kept = keptAfterRetention(run);
  const waiting = () =>
    relay.sql(
      "select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'",
    );
  await expect.poll(waiting, { timeout: 5000 }).toHaveLength(1);
  gate.resolve();
  await placed;
  expect(await kept).toEqual([true]);
});

test('after the master key changes, only the new one opens anything', async () => {
  const run = await (await startRun(relay, INBOX)).queue();
  const old = { ...relay.environment };
  relay.environment.RELAY_MASTER_KEY = 'another master key that only tests use';
  await changeMasterSecret(relay.owner, relay.environment.RELAY_MASTER_KEY);
  await expect(openRelay(readSettings(old))).rejects.toThrow('another master key');

  const restarted = await relay.startBackend();
  for (const url of [relay.url, restarted.url]) {
    expect((await relay.api(INBOX, url).intake(run.item)).relay.run).toBe(run.id);
  }
  const { database, masterKey, close } = await openRelay(readSettings(relay.environment));
  const { fault, position } = await verifyChain(database, masterKey, (await inbox()).id);
  await close();
  expect(fault).toBeFalsy();
  expect(position).toBeGreaterThan(0);
});
