import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { settle as settleCommand } from '../../src/cli/settle.ts';
import { reconcile } from '../../src/jobs/index.ts';
import { onceEnded, settleWrite } from '../../src/operations/index.ts';
import { createEngine } from '../../src/steps/index.ts';
import { DAY, HOUR, MINUTE } from '../../src/support/index.ts';
import {
  DEPOT,
  DEPOT_TARGETS,
  begunAndSilent,
  depotFiles,
  dropLockOf,
  placeOrder,
} from '../support/depot.ts';
import { newReference } from '../support/examples.ts';
import { useRelay } from '../support/flow.ts';

const relay = useRelay();
let other;
beforeAll(async () => {
  await relay.apply(depotFiles());
  other = await relay.startBackend();
});

const LOST = { kind: 'commit_then_drop' };
const DROPPED = { kind: 'drop' };
const BUSY = { kind: 'error', status: 429, retryAfter: 30 };
const UNKNOWN = { outcome: 'held', reason: { code: 'write_unknown' } };
const CHECKING = { outcome: 'held', reason: { code: 'write_being_checked' } };
const STRATEGIES = ['plain', 'keyed', 'by_address', 'by_field', 'searched'];

const order = (to, ...behaviours) => placeOrder(relay, to, ...behaviours);
const settle = async (run, step, finding) =>
  settleWrite(relay.owner, await run.load(), { step, attempt: 1, ...finding }, null);

/** Moves the clock on, and lets the reconciler make a pass. */
function reconcileAfter(milliseconds) {
  relay.advance(milliseconds);
  return reconcile(createEngine({ ...relay.owner, environment: relay.environment }), relay.owner);
}

async function editPolicy(edits) {
  await relay.apply(depotFiles(edits));
  onTestFinished(() => relay.apply(depotFiles()));
}

/** A write whose record the target has made, and whose backend has heard nothing. */
async function frozenAfterCommit(to) {
  const gate = Promise.withResolvers();
  const run = await order(to, { kind: 'gate', until: gate.promise });
  const first = run.write();
  await expect.poll(run.records).toHaveLength(1);
  return { ...run, wake: () => (gate.resolve(), first) };
}

/** A write whose backend has committed the intent, and is held up before it sends. */
async function frozenBeforeSend(to) {
  const run = await order(to);
  const blocker = await relay.owner.database.connect();
  await blocker.query('begin');
  await blocker.query('select from runs where id = $1 for update', [run.id]);
  const first = run.write();
  const waiting = `select from pg_stat_activity
                   where datname = current_database() and wait_event_type = 'Lock'`;
  await expect.poll(() => relay.sql(waiting)).toHaveLength(1);
  return {
    ...run,
    wake: () => blocker.query('commit').then(() => (blocker.release(), first)),
  };
}

test.for(STRATEGIES)('scenario 2, %s: two copies to two backends make one record', async (to) => {
  const [key, text] = [newReference(), newReference()];
  const deliver = async (item, url) => {
    const taken = await relay.api(DEPOT, url).intake(item);
    return taken.error ? taken : relay.api(DEPOT, url).write(to, taken.relay.run);
  };
  const item = { key, input: { to, order: text } };
  const sends = () => relay.sim.records.requests.filter(({ body }) => body.order.includes(text));
  const outcomes = await Promise.all([
    deliver(item),
    deliver(item, other.url),
    new Promise((later) => setTimeout(later, 30)).then(() => deliver(item, other.url)),
  ]);
  expect(outcomes.map(({ outcome }) => outcome).sort()).toEqual([
    'already_written',
    'already_written',
    'written',
  ]);
  expect(await deliver({ key, input: { to, order: `${text}!` } })).toMatchObject({
    error: { code: 'key_conflict' },
  });
  expect(sends()).toHaveLength(1);
  expect(await deliver({ ...item, key: newReference() })).toMatchObject({ outcome: 'written' });
  expect(sends()).toHaveLength(2);
});

test.for([
  ['plain', 'held', 1],
  ['searched', 'written', 1],
  ['by_address', 'written', 2],
])(
  'scenario 5, %s: a writer frozen after the commit leaves one record',
  async ([to, outcome, sends]) => {
    const run = await frozenAfterCommit(to);
    relay.advance(MINUTE);
    expect(await run.write(other.url)).toMatchObject({ outcome });
    await run.wake();
    expect(await run.write()).toMatchObject({ targetId: run.records()[0].id });
    expect([run.records().length, run.sends().length]).toEqual([1, sends]);
    expect(await run.row()).toMatchObject({ state: 'completed', attention: null });
  },
);

describe('upsert', () => {
  test.for(['by_address', 'by_value', 'by_field'])('%s is resent, however late', async (to) => {
    const run = await order(to, LOST, BUSY);
    await run.write();
    relay.advance(7 * DAY);
    expect(await run.write()).toMatchObject({ outcome: 'written', targetId: run.records()[0].id });
    expect([run.records().length, run.sends().length]).toEqual([1, 3]);
  });

  test.for([
    ['by_field', null],
    ['by_value', null],
    ['by_value', '..'],
  ])('%s with %s for its unique value sends nothing', async ([to, value]) => {
    const sent = relay.sim.records.requests.length;
    const api = relay.api(DEPOT);
    const { run } = (await api.intake({ key: newReference(), input: { to, order: value } })).relay;
    expect(await api.write(to, run)).toMatchObject({ reason: { code: 'unfit_value' } });
    expect(relay.sim.records.requests).toHaveLength(sent);
  });

  test('a value in the address arrives as that value', async () => {
    const [api, to, value] = [relay.api(DEPOT), 'by_value', '../plain?x=1#é %2F'];
    const { run } = (await api.intake({ key: newReference(), input: { to, order: value } })).relay;
    await api.write(to, run);
    expect(relay.sim.records.requests.at(-1)).toMatchObject({ collection: to, reference: value });
  });
});

describe('look-up', () => {
  test.for(['searched', 'posted_search'])('%s: a lost reply is found and adopted', async (to) => {
    const run = await order(to, LOST);
    expect(await run.write()).toMatchObject({ outcome: 'written', targetId: run.records()[0].id });
    expect(run.sends()).toHaveLength(1);
  });

  test('“not found” is not trusted inside the settle window; the reconciler adopts a late commit', async () => {
    const commit = Promise.withResolvers();
    const run = await order('searched', { kind: 'drop_then_commit', until: commit.promise });
    expect(await run.write()).toMatchObject(CHECKING);
    await reconcileAfter(MINUTE);
    expect(await run.write()).toMatchObject(CHECKING);
    expect(await run.row()).toMatchObject({ attention: null });

    commit.resolve();
    await reconcileAfter(2 * MINUTE);
    expect(await run.row()).toMatchObject({ state: 'completed' });
    expect(await run.events()).toEqual(['run.stalled']);
    expect([run.records().length, run.sends().length]).toEqual([1, 1]);
  });

  test('after the window, what is not found is sent again', async () => {
    const run = await order('searched', DROPPED);
    await run.write();
    await reconcileAfter(3 * MINUTE);
    expect(await run.events()).toEqual(['run.stalled']);
    expect(await run.write()).toMatchObject({ outcome: 'written' });
    expect(run.records()).toHaveLength(1);
  });

  test('a search that began inside the window proves nothing, however late it answers', async () => {
    const [commit, answer] = [Promise.withResolvers(), Promise.withResolvers()];
    const { search } = relay.sim.records;
    const run = await order('searched', { kind: 'drop_then_commit', until: commit.promise });
    search.script('', { kind: 'gate', until: answer.promise });
    const searches = search.requests.length;
    const writing = run.write();
    await expect.poll(() => search.requests.length).toBe(searches + 1);
    commit.resolve();
    relay.advance(3 * MINUTE);
    answer.resolve();
    expect(await writing).toMatchObject({ outcome: 'written' });
    expect(run.records()).toHaveLength(1);
  });

  test('a silent backend that holds its lock is left to a person; once it dies, the window starts', async () => {
    const run = await begunAndSilent(relay, 'searched');
    await reconcileAfter(10 * MINUTE);
    expect(await run.write(other.url)).toMatchObject(UNKNOWN);
    expect(await run.row()).toMatchObject({ attention: 'write_unknown' });

    await dropLockOf(relay, run.id);
    await reconcileAfter(10 * MINUTE);
    expect(await run.write(other.url)).toMatchObject(CHECKING);
    await reconcileAfter(3 * MINUTE);
    expect(await run.write(other.url)).toMatchObject({ outcome: 'written' });
    expect(run.records()).toHaveLength(1);
  });

  test.for([{ kind: 'ignore_filter' }, { kind: 'error', status: 404 }])(
    'a search that is set up wrongly ($kind) settles nothing until it is mended',
    async (behaviour) => {
      await (await order('searched')).write();
      relay.sim.records.search.always('', behaviour);
      const run = await order('searched', DROPPED);
      expect(await run.write()).toMatchObject(UNKNOWN);
      await reconcileAfter(10 * MINUTE);
      expect(await run.write()).toMatchObject(UNKNOWN);
      relay.sim.records.search.reset();
      await reconcileAfter(10 * MINUTE);
      expect(await run.write()).toMatchObject({ outcome: 'written' });
      expect(run.records()).toHaveLength(1);
    },
  );

  test('a search that is down is waited out, and after an hour a person is told', async () => {
    relay.sim.records.search.always('', { kind: 'error', status: 503, retryAfter: 30 });
    const run = await order('searched', LOST);
    await run.write();
    await reconcileAfter(10 * MINUTE);
    expect(await run.write()).toMatchObject({ reason: { code: 'search_failed' } });
    await reconcileAfter(HOUR);
    expect(await run.row()).toMatchObject({ attention: 'write_unknown' });
    relay.sim.records.search.reset();
    await reconcileAfter(10 * MINUTE);
    expect(await run.row()).toMatchObject({ state: 'completed', attention: null });
    expect(run.sends()).toHaveLength(1);
  });

  test('it takes over from a key that the target may have forgotten', async () => {
    const run = await order('keyed_search', LOST, BUSY);
    await run.write();
    relay.sim.records.ignoreKeys('keyed_search');
    await reconcileAfter(DAY);
    expect(await run.write()).toMatchObject({ outcome: 'already_written' });
    expect([run.records().length, run.sends().length]).toEqual([1, 2]);
  });
});

describe('a backend does not start a send', () => {
  const wasAbandoned = async (run) => {
    expect(await run.wake()).toMatchObject({ outcome: 'written' });
    expect((await run.load()).writes.get('plain').attempt).toBe(2);
    expect(run.sends()).toHaveLength(1);
  };

  test('after its deadline', async () => {
    const run = await frozenBeforeSend('plain');
    relay.advance(MINUTE);
    await wasAbandoned(run);
  });

  test('after losing its lock', async () => {
    const run = await frozenBeforeSend('plain');
    const losses = () => relay.logLines.filter((line) => line.includes('lost its database lock'));
    const before = losses().length;
    const ended = await relay.sql(
      `select pg_terminate_backend(pid) from pg_stat_activity
       where datname = current_database() and application_name like 'relay backend %'`,
    );
    await expect.poll(losses).toHaveLength(before + ended.length);
    await wasAbandoned(run);
  });
});

describe('an edited policy cannot make a resend look safe', () => {
  const { keyed, searched } = DEPOT_TARGETS;

  test.for([
    ['the address', 'keyed', { url: '${SIMULATOR_URL}/records/elsewhere' }],
    ['the key’s header', 'keyed', { once: { ...keyed.once, header: 'X-Key' } }],
    ['the key’s lifetime', 'keyed', { once: { ...keyed.once, lifetime_hours: 0.01 } }],
    ['the strategy', 'keyed', { once: { by: 'upsert', field: 'order' } }],
    ['the upsert’s address', 'by_field', { url: '${SIMULATOR_URL}/records/by_field' }],
  ])('%s', async ([, to, edit]) => {
    const run = await order(to, LOST, BUSY);
    await run.write();
    await editPolicy({ [to]: edit });
    relay.advance(MINUTE);
    expect(await run.write()).toMatchObject(UNKNOWN);
    expect(run.sends()).toHaveLength(2);
  });

  test.for([
    ['the reference’s field', { reference_field: 'other' }, UNKNOWN],
    ['the settle window', { once: { ...searched.once, settle_seconds: 1 } }, CHECKING],
  ])('%s', async ([, edit, outcome]) => {
    relay.sim.records.search.lag('searched', HOUR);
    const run = await order('searched', LOST);
    await run.write();
    await editPolicy({ searched: edit });
    relay.advance(MINUTE);
    expect(await run.write()).toMatchObject(outcome);
    expect(run.sends()).toHaveLength(1);
  });
});

describe('a person’s word', () => {
  const audited = (run) =>
    relay.sql('select action from audit_entries where run_id = $1', [run.id]);

  test('“it is there” completes the write with its id, and sends nothing', async () => {
    const run = await order('plain', LOST);
    await run.write();
    await settle(run, 'plain', { isThere: true, targetId: 'M-7' });
    expect(await run.write()).toMatchObject({ outcome: 'already_written', targetId: 'M-7' });
    expect(await run.events()).toEqual(['run.replayed']);
    expect(await audited(run)).toEqual([{ action: 'write.found' }]);
    expect(run.sends()).toHaveLength(1);
  });

  test('“it is not” sends it again, and says nothing about the next attempt', async () => {
    const run = await order('plain', DROPPED, LOST);
    await run.write();
    await settle(run, 'plain', { isThere: false });
    expect(await run.write()).toMatchObject(UNKNOWN);
    await expect(settle(run, 'plain', { isThere: false })).rejects.toThrow('tried again');
    expect(await audited(run)).toEqual([{ action: 'write.reissued' }]);
    expect(run.records()).toHaveLength(1);
  });

  test('relay settle shows the write, and settles it only when told how', async () => {
    const run = await order('plain', LOST);
    await run.write();
    for (const [name, value] of Object.entries(relay.environment)) vi.stubEnv(name, value);
    onTestFinished(() => vi.unstubAllEnvs());
    const given = { client: 'depot', key: run.reference };
    expect((await settleCommand(given)).json).toMatchObject({ writes: [{ run: run.id }] });
    expect(await run.write()).toMatchObject(UNKNOWN);
    await settleCommand({ ...given, there: true, id: 'M-8' });
    expect(await run.write()).toMatchObject({ targetId: 'M-8' });
    await expect(settleCommand({ ...given, resend: true })).rejects.toThrow('No run');
  });

  test('“it is not” is refused until the backend that began it is gone', async () => {
    const run = await begunAndSilent(relay, 'plain');
    relay.advance(MINUTE);
    await expect(settle(run, 'plain', { isThere: false })).rejects.toThrow('may still send it');
    await dropLockOf(relay, run.id);
    await settle(run, 'plain', { isThere: false });
    expect(await run.write()).toMatchObject({ outcome: 'written' });
  });

  test('a backend that has lost its lock still has until its deadline', async () => {
    const run = await begunAndSilent(relay, 'plain');
    await dropLockOf(relay, run.id);
    const write = (await run.load()).writes.get('plain');
    expect(await onceEnded(relay.owner, write)).toBeUndefined();
    relay.advance(MINUTE);
    expect(await onceEnded(relay.owner, write)).toMatchObject({ inDoubt: true });
  });
});
