import { describe, expect, test, vi } from 'vitest';
import { verifyChain } from '../../src/audit/index.ts';
import { readDocument } from '../../src/documents/index.ts';
import { erasures } from '../../src/ledger/index.ts';
import { placeHold, releaseHold, replay } from '../../src/operations/index.ts';
import { eraseRuns, exportSubject, findSubjectRuns } from '../../src/rights/index.ts';
import { listOpenSignOffs } from '../../src/signoff/index.ts';
import { readFileField } from '../../src/steps/read-fields.ts';
import { HOUR } from '../../src/support/index.ts';
import { EXAMPLES, cvText, enquiry, newReference } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { REPRESENTATIONS, SCREENING, application, decidedRun } from '../support/rights.ts';

vi.mock('../../src/documents/index.ts', { spy: true });

const relay = useRelay();
const clientOf = ({ slug }) => relay.owner.directory.bySlug(slug);
const find = async (example, identifier) =>
  findSubjectRuns(relay.owner, await clientOf(example), identifier);
const erase = async (example, identifier) =>
  eraseRuns(relay.owner, await clientOf(example), await find(example, identifier), null);
const exported = async (example, identifier) =>
  exportSubject(relay.owner, await clientOf(example), identifier, null);

async function expectNothingKept(runId) {
  const kept = await relay.sql(
    `select slot from contents where run_id = $1
     union all select 'a search term' from search_terms where run_id = $1
     union all select 'ratings' from step_results where run_id = $1 and closed_values is not null
     union all select 'a signed value' from decisions join sign_offs on sign_offs.id = sign_off_id
       where run_id = $1 and closed_values is not null`,
    [runId],
  );
  expect(kept).toEqual([]);
}

describe.for(EXAMPLES)('$slug', (example) => {
  /** Live, and then as a test, both under an identifier that no other run has. */
  async function runsOfOnePerson() {
    const reference = newReference();
    const address = `${reference}@Mail.example`;
    const own = {
      fernoak: () => [address, enquiry(reference, { from: `Al Sample <${address}>` })],
      ridgeway: () => [reference, example.item(reference)],
      brightline: () => [address, application({ email: address })],
    };
    const [identifier, item] = own[example.slug]();
    const idIn = async (mode) => (await relay.api(example).intake(item, mode)).relay.run;
    return { identifier, ids: [await idIn('live'), await idIn('test')] };
  }

  test('export and erasure reach one person’s live and test runs, and nobody else’s', async () => {
    const [{ identifier, ids }, other] = [await runsOfOnePerson(), await runsOfOnePerson()];
    const { runs } = await exported(example, ` ${identifier.toUpperCase()} `);
    expect(runs.map(({ run }) => run)).toEqual(ids);
    expect(JSON.stringify(runs[0].inputs).toLowerCase()).toContain(identifier.toLowerCase());
    for (const stranger of EXAMPLES.filter((each) => each !== example)) {
      expect([await find(stranger, identifier), await find(stranger, ids[0])]).toEqual([[], []]);
    }

    expect(await erase(example, identifier)).toEqual({ erased: ids, held: [], elsewhere: [] });
    for (const id of ids) await expectNothingKept(id);
    expect((await exported(example, identifier)).runs).toEqual([]);
    expect((await exported(example, other.identifier)).runs).toHaveLength(2);
    const audited = 'select action from audit_entries where run_id = $1 order by position';
    expect(await relay.sql(audited, [ids[0]])).toEqual([
      { action: 'subject.exported' },
      { action: 'run.erased' },
    ]);
  });

  test('afterwards the chain verifies, replay refuses and a redelivery does nothing', async () => {
    const run = await (await startRun(relay, example)).queue();
    await relay.decide(example.slug, run.id);
    await run.write();
    const { elsewhere } = await erase(example, run.id);
    expect(elsewhere).toMatchObject([{ state: 'written', targetId: run.records()[0].id }]);

    const client = await clientOf(example);
    const { database, masterKey } = relay.owner;
    expect((await verifyChain(database, masterKey, client.id)).fault).toBeUndefined();
    const order = { runs: [{ client, id: run.id }], toLatest: false };
    expect((await replay(relay.owner, order, null)).runs).toBe(0);
    const again = await relay.api(example).intake(run.item);
    expect(again).toMatchObject({ relay: { run: run.id } });
    expect(['done', 'set_aside']).toContain(again.outcome);
    expect(again.input).toBeUndefined();
    expect((await run.ai()).value).toBeUndefined();
    expect((await run.write()).outcome).toBe('already_written');
    expect([run.records().length, run.modelCalls().length]).toEqual([1, 1]);
    await expectNothingKept(run.id);
  });

  test('an open run is closed, and leaves the queue undecided', async () => {
    const run = await (await startRun(relay, example)).queue();
    await erase(example, run.id);
    const row = await run.row();
    expect(row).toMatchObject({ state: 'set_aside', due_at: null, reason: { code: 'erased' } });
    const filter = { processIds: [row.process_id], mode: 'live' };
    expect(await listOpenSignOffs(relay.owner.database, filter, { limit: 9 })).toEqual([]);
    expect(await relay.decide(example.slug, run.id)).toEqual({ outcome: 'already_decided' });
    const signOffs = await relay.sql('select * from sign_offs where run_id = $1', [run.id]);
    expect(signOffs).toMatchObject([{ decision_id: null }]);
    expect((await run.write()).outcome).toBe('skipped');
  });

  test('a model call in flight is costed, and its answer is not kept', async () => {
    const run = await startRun(relay, example);
    const gate = Promise.withResolvers();
    relay.sim.model.script(run.reference, { kind: 'gate', until: gate.promise });
    const asking = run.ai();
    await vi.waitUntil(async () => (await run.calls()).length > 0, { timeout: 10_000 });
    await erase(example, run.id);
    gate.resolve();
    expect(await asking).toEqual({ outcome: 'skipped', relay: expect.anything() });
    await expectNothingKept(run.id);
    expect(await run.calls()).toMatchObject([
      { outcome: 'answered', cost_usd: expect.any(String) },
    ]);
  });

  test('a write that was waiting to be tried again is never sent', async () => {
    const run = await (await startRun(relay, example)).clear();
    relay.sim.records.script(run.reference, { kind: 'error', status: 429, retryAfter: 30 });
    expect((await run.write()).outcome).toBe('held');
    await erase(example, run.id);
    relay.advance(HOUR);
    expect((await run.write()).outcome).toBe('skipped');
    expect(run.records()).toEqual([]);
  });

  test('a legal hold keeps its run whole, until it is released', async () => {
    const { identifier, ids } = await runsOfOnePerson();
    const client = await clientOf(example);
    const hold = await placeHold(relay.owner, { client, run: ids[0], reason: 'A dispute' }, null);
    expect(await erase(example, identifier)).toMatchObject({ erased: [ids[1]], held: [ids[0]] });
    await releaseHold(relay.owner, { client, id: hold.id }, null);
    expect(await erase(example, identifier)).toMatchObject({ erased: [ids[0]], held: [] });
  });
});

test('a word in a subject line finds a mail in search, but is nobody’s identifier', async () => {
  const run = await startRun(relay, EXAMPLES[0]);
  expect(await find(EXAMPLES[0], run.reference)).toEqual([]);
});

test('monitoring data, an unreadable original and a contest are exported, and erased', async () => {
  const run = await decidedRun(relay);
  await run.contest();
  const { email } = run.item.input;
  const cv = { name: 'cv.bin', content: Buffer.from([0, 1, 2, 0, 255]).toString('base64') };
  await relay.api(SCREENING).intake(application({ email, cv }));
  const { runs } = await exported(SCREENING, email);
  expect(runs).toMatchObject([
    { monitoring: { ethnicity: 'Fixture group' }, droppedFields: ['shoe_size'] },
    { original: { base64: cv.content } },
  ]);
  expect(runs[0].assessments[0].generations[1].contest.representations).toBe(REPRESENTATIONS);

  await erase(SCREENING, email);
  for (const { run: id } of runs) await expectNothingKept(id);
  expect(await run.play()).toEqual(['skipped', 'skipped', 'skipped']);
  expect(run.sent('messages')).toHaveLength(1);
});

test('an application that is saved again in the source is not taken in again', async () => {
  const { key, input } = application();
  const { name, email } = input;
  async function save(saved) {
    const fields = { application: key, name, email, saved };
    relay.sim.drop.put('applications', { name: `${key}.txt`, text: cvText(key), fields });
    return (await relay.api(SCREENING).fromSource()).results;
  }
  const [{ relay: envelope }] = await save('once');
  expect((await erase(SCREENING, email)).erased).toEqual([envelope.run]);
  expect(await save('twice')).toMatchObject([{ outcome: 'set_aside', relay: envelope }]);
  await expectNothingKept(envelope.run);
});

test('a backend forgets the files that it has read, and again after a redelivery', async () => {
  const item = application();
  async function isRemembered() {
    const before = readDocument.mock.calls.length;
    await readFileField({ name: 'cv', type: 'file' }, item.input.cv);
    return readDocument.mock.calls.length === before;
  }
  await relay.api(SCREENING).intake(item);
  expect(await isRemembered()).toBe(true);
  const heard = new Promise((resolve) => erasures.once('erased', resolve));
  await erase(SCREENING, item.key);
  await heard;
  expect(await isRemembered()).toBe(false);
  await relay.api(SCREENING).intake(item);
  expect(await isRemembered()).toBe(false);
});

test('erasure is no way to change an answer or a decision', async () => {
  const [kept, erased] = [await decidedRun(relay), await decidedRun(relay)];
  await erase(SCREENING, erased.id);
  const decisionOf = 'sign_off_id in (select id from sign_offs where run_id = $1)';
  for (const [statement, { id }] of [
    ['update step_results set closed_values = null where run_id = $1', kept],
    [`update decisions set closed_values = null where ${decisionOf}`, kept],
    [`update step_results set closed_values = '{}' where run_id = $1`, erased],
    [`update decisions set verdict = 'rejected' where ${decisionOf}`, erased],
    ['delete from step_results where run_id = $1', erased],
  ]) {
    await expect(relay.sql(statement, [id])).rejects.toThrow('cannot be changed');
  }
});
