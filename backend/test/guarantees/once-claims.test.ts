import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from 'vitest';
import { settleWrite } from '../../src/operations/index.ts';
import { MINUTE } from '../../src/support/index.ts';
import { newReference } from '../support/examples.ts';
import { useRelay } from '../support/flow.ts';
import { WORKSHOP, readInvoice, workshopFiles } from '../support/workshop.ts';

const relay = useRelay();
beforeAll(() => relay.apply(workshopFiles()));

const claim = (run, claimant = randomUUID()) =>
  relay.api(WORKSHOP).claim('tell', run, { claimant });
const confirm = (run, token) =>
  relay.api(WORKSHOP).confirm('tell', { run, token, targetId: 'm-1' });

async function posted(mode) {
  const run = await readInvoice(relay, newReference(), 10, mode);
  await relay.api(WORKSHOP).write('post', { run, fields: { supplier: 'Sample Timber' } });
  return run;
}

test('one of many callers gets the body, and only its own retry gets it again', async () => {
  const run = await posted();
  const claimants = Array.from({ length: 8 }, () => randomUUID());
  const results = await Promise.all(claimants.map((claimant) => claim(run, claimant)));
  expect(results.map(({ outcome }) => outcome).sort()).toEqual(['go', ...Array(7).fill('held')]);

  const winner = results.findIndex(({ outcome }) => outcome === 'go');
  expect(results[winner].body.subject).toMatch(/^Invoice ENQ-\d+ is posted as rec_/);
  expect(await claim(run, claimants[winner])).toEqual(results[winner]);
  const { token } = results[winner].claim;
  expect(await confirm(run, token)).toMatchObject({ outcome: 'written', targetId: 'm-1' });
  expect(await confirm(run, token)).toMatchObject({ outcome: 'already_written' });
  expect(await claim(run, claimants[winner])).toMatchObject({ outcome: 'already_written' });
});

test('a run that is twice in one batch is handed out once', async () => {
  const run = await posted();
  expect((await claim([run, run])).map(({ outcome }) => outcome).sort()).toEqual(['go', 'held']);
});

test('a claim not confirmed in time is unknown, and a late Confirm settles it', async () => {
  const [run, claimant] = [await posted(), randomUUID()];
  const { token } = (await claim(run, claimant)).claim;
  relay.advance(2 * MINUTE);
  await relay.sweep();
  const row = async () =>
    (await relay.sql('select state, attention from runs where id = $1', [run]))[0];
  expect(await row()).toEqual({ state: 'open', attention: 'write_unknown' });
  expect(await claim(run, claimant)).toMatchObject({
    outcome: 'held',
    reason: { code: 'write_unknown' },
  });
  await confirm(run, token);
  expect(await row()).toEqual({ state: 'completed', attention: null });
});

test.for([
  ['is handed out again', false, 'go'],
  ['is cancelled by a late Confirm', true, 'already_written'],
])('a claim that a person reissues %s', async ([, isConfirmed, outcome]) => {
  const run = await posted();
  const { token } = (await claim(run)).claim;
  const { ledger, directory } = relay.owner;
  const reissue = async () => {
    const loaded = await ledger.load(await directory.bySlug(WORKSHOP.slug), run);
    return settleWrite(relay.owner, loaded, { step: 'tell', attempt: 1, isThere: false }, null);
  };
  await expect(reissue()).rejects.toMatchObject({ problem: { code: 'nothing_to_settle' } });
  relay.advance(2 * MINUTE);
  await reissue();
  if (isConfirmed) await confirm(run, token);
  expect(await claim(run)).toMatchObject({ outcome });
});

test('another run’s token confirms nothing', async () => {
  const [first, second] = await claim([await posted(), await posted()]);
  expect(await confirm(first.relay.run, second.claim.token)).toMatchObject({
    error: { code: 'bad_claim' },
  });
});

test('a test claim never says go', async () => {
  const result = await claim(await posted('test'));
  expect(result).toMatchObject({ outcome: 'skipped', reason: { code: 'test_run' } });
  expect(result).not.toHaveProperty('claim');
});

test('a write that is sent again has the fields that it started with', async () => {
  const [key, api] = [newReference(), relay.api(WORKSHOP)];
  const run = await readInvoice(relay, key, 12.5);
  expect(await api.write('post', run)).toMatchObject({ error: { code: 'bad_fields' } });
  relay.sim.records.script(key, { kind: 'error', status: 429, retryAfter: 30 });
  await api.write('post', { run, fields: { supplier: 'First' } });
  relay.advance(MINUTE);
  await api.write('post', { run, fields: { supplier: 'Second' } });
  expect(relay.sim.records.list('accounts').at(-1).body).toEqual({
    number: key,
    total: 12.5,
    supplier: 'First',
  });
});
