import { randomUUID } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { verifyChain } from '../../src/audit/index.ts';
import { tidy } from '../../src/jobs/tidy.ts';
import { replay } from '../../src/operations/index.ts';
import { contestDecision } from '../../src/rights/index.ts';
import { listOpenSignOffs } from '../../src/signoff/index.ts';
import { DAY } from '../../src/support/index.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { SCREENING, decidedRun } from '../support/rights.ts';

const relay = useRelay();
const sessionOf = (who) =>
  relay.reviewerSession(SCREENING.slug, `${who}@${SCREENING.slug}.example`);
const replayRun = async ({ id, load }) =>
  replay(relay.owner, { runs: [{ client: (await load()).client, id }], toLatest: true }, null);

async function insertDecision(signOff, who, verdict) {
  const { personId, idHash } = await sessionOf(who);
  return relay.sql(`insert into decisions values ($1, $2, 1, $3, $4, $5, null, '', 1, now())`, [
    randomUUID(),
    signOff.id,
    personId,
    idHash,
    verdict,
  ]);
}

test('a second decision is added, and its writes are made once under new keys', async () => {
  const run = await decidedRun(relay);
  const decisions = () =>
    relay.sql(
      'select decisions.* from decisions join sign_offs on sign_offs.id = sign_off_id where run_id = $1 order by generation',
      [run.id],
    );
  const [first] = await decisions();
  await run.contest();
  await replayRun(run);
  expect(await run.play()).toEqual(['held', 'held', 'held']);

  await run.decide({ outcome: 'shortlist' }, 'second');
  expect(await run.play()).toEqual(['written', 'written', 'skipped']);
  await replayRun(run);
  expect(await run.play()).toEqual(['already_written', 'already_written', 'skipped']);

  expect(run.sent('applicants').map(({ outcome }) => outcome)).toEqual(['decline', 'shortlist']);
  expect(run.sent('messages').map(({ text }) => /sorry/.test(text))).toEqual([true, false]);
  expect(await decisions()).toEqual([first, expect.anything()]);
  expect(relay.sim.model.callsWith(run.item.key)).toHaveLength(1);
  const { record, client } = await run.load();
  expect(record.state).toBe('completed');
  const { database, masterKey } = relay.owner;
  expect((await verifyChain(database, masterKey, client.id)).fault).toBeUndefined();
});

test('whatever is replayed in between, each decision sends one message', async () => {
  const round = fc.record({
    outcome: fc.constantFrom('shortlist', 'decline'),
    replaysEarly: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(round, { maxLength: 3 }), async (rounds) => {
    const run = await decidedRun(relay);
    for (const [index, { outcome, replaysEarly }] of rounds.entries()) {
      await run.contest();
      if (replaysEarly) await Promise.all([replayRun(run), run.play()]);
      await run.decide({ outcome }, `hearer-${index}`);
      await Promise.all([run.play(), replayRun(run), run.play()]);
    }
    const told = run
      .sent('messages')
      .map(({ text }) => (/sorry/.test(text) ? 'decline' : 'shortlist'));
    expect(told).toEqual(['decline', ...rounds.map(({ outcome }) => outcome)]);
  });
  await fc.assert(property, { seed: 1, numRuns: 6 });
});

test('nobody who decided before can hear it: not in the queue, the code or the database', async () => {
  const run = await decidedRun(relay);
  await run.contest();
  await run.decide({ outcome: 'decline' }, 'second');
  await run.play();
  const signOff = await run.contest();
  const processIds = [(await run.load()).record.processId];
  async function isQueuedFor(who) {
    const filter = { processIds, mode: 'live', reviewerId: (await sessionOf(who)).personId };
    const queue = await listOpenSignOffs(relay.owner.database, filter, { limit: 100 });
    return queue.some(({ id }) => id === signOff.id);
  }
  for (const who of ['reviewer', 'second']) {
    expect(await isQueuedFor(who)).toBe(false);
    expect(await run.decide({}, who)).toEqual({ outcome: 'needs_another_person' });
    await expect(insertDecision(signOff, who, 'approved')).rejects.toThrow('different reviewer');
  }
  expect(await isQueuedFor('third')).toBe(true);
});

test('a contest cannot end with the answer discarded', async () => {
  const run = await decidedRun(relay);
  const signOff = await run.contest();
  expect(await run.decide(null, 'second')).toEqual({ outcome: 'outcome_needed' });
  await expect(insertDecision(signOff, 'second', 'rejected')).rejects.toThrow('end in an outcome');
});

test('a discarded answer can be contested, and then has an outcome', async () => {
  const run = await decidedRun(relay, null);
  await run.contest();
  await run.decide({ outcome: 'shortlist' }, 'second');
  expect(await run.play()).toEqual(['written', 'written', 'skipped']);
});

test('the database opens no generation of a write without its decision', async () => {
  const run = await decidedRun(relay);
  const copyAs = (step, generation) =>
    relay.sql(
      `insert into external_writes
       select (jsonb_populate_record(write, $2)).* from external_writes write
       where run_id = $1 and step = 'decline'`,
      [run.id, { key: randomUUID(), step, generation }],
    );
  await expect(copyAs('decline', 2)).rejects.toThrow('only a decision opens');
  await run.contest();
  await expect(copyAs('decline', 2)).rejects.toThrow('only a decision opens');
  await expect(copyAs('invite', 1)).rejects.toThrow('usable or approved');
});

test('two contests at once open one, and none opens before the writes have ended', async () => {
  const run = await decidedRun(relay);
  const both = await Promise.allSettled([run.contest(), run.contest()]);
  expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  await run.decide({}, 'second');
  await expect(run.contest()).rejects.toThrow('Only a completed run');
});

test('only a process about a person has contests', async () => {
  const { slug } = EXAMPLES[1];
  const { id, write } = await (await startRun(relay, EXAMPLES[1])).clear();
  await write();
  const run = await relay.owner.ledger.load(await relay.owner.directory.bySlug(slug), id);
  const [{ id: signOffId }] = run.signOffs.values();
  const contest = { signOffId, representations: 'No.', ...(await relay.reviewerSession(slug)) };
  await expect(contestDecision(relay.owner, run, contest)).rejects.toThrow('about a person');
});

test('retention spares a contested run, and what it has emptied cannot be contested', async () => {
  const [contested, other] = [await decidedRun(relay), await decidedRun(relay)];
  await contested.contest();
  relay.advance(400 * DAY);
  await tidy(relay.owner);
  expect(await contested.decide({}, 'second')).toMatchObject({ outcome: 'recorded' });
  await expect(other.contest()).rejects.toThrow('retention');
});
