import { beforeAll, expect, test } from 'vitest';
import { verifyChain } from '../../src/audit/index.ts';
import { inTransaction } from '../../src/support/index.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { signedIn } from '../support/pages.ts';
import { openReview } from '../support/review.ts';

const relay = useRelay();

/** Reviews three runs at once, and gives the function that verifies their client's chain. */
async function reviewed(example) {
  const reviewer = await signedIn(relay, example.slug);
  const runs = await Promise.all(
    [1, 2, 3].map(async () => (await startRun(relay, example)).queue()),
  );
  await reviewer.get('/app/review');
  await Promise.all(
    runs.map(async ({ id }) => (await openReview(relay, reviewer, id)).send('approve')),
  );
  const { id } = await relay.owner.directory.bySlug(example.slug);
  return {
    reviewer,
    runs,
    id,
    verify: () => verifyChain(relay.owner.database, relay.owner.masterKey, id),
  };
}

const asIntruder = (sql) =>
  inTransaction(relay.owner.database, (transaction) =>
    transaction.query(`set local session_replication_role = replica; ${sql}`),
  );

let chain;
beforeAll(async () => {
  chain = await reviewed(EXAMPLES[0]);
  await relay.sql(
    'create table kept_entries as table audit_entries; create table kept_heads as table audit_heads; create table kept_decisions as table decisions',
  );
});

test.for(EXAMPLES.slice(1))(
  '$slug: views and decisions are logged, in a chain that verifies',
  async (example) => {
    const { reviewer, runs, verify } = await reviewed(example);
    const entries = await relay.sql(
      'select action, person_id from audit_entries where run_id = $1 order by position',
      [runs[0].id],
    );
    expect(entries).toEqual(
      ['content.viewed', 'sign_off.decided'].map((action) => ({ action, person_id: reviewer.id })),
    );
    expect(await verify()).toEqual({ position: 7, hash: expect.any(String) });
  },
);

test.for([
  'update audit_entries set at = now()',
  'delete from audit_entries',
  'truncate audit_entries',
])('%s is refused', async (sql) => {
  await expect(relay.sql(sql)).rejects.toThrow('cannot be changed');
});

test.for([
  [
    'an entry is edited',
    'update audit_entries set person_id = null where client_id = # and position = 2',
    'Entry 2 was changed',
  ],
  [
    'an entry is removed',
    'delete from audit_entries where client_id = # and position = 3',
    'Entry 3 was changed or removed',
  ],
  [
    'the end is cut off',
    `delete from audit_entries where client_id = # and position = 7;
     update audit_heads set position = 6, hash = (select hash from audit_entries where client_id = # and position = 6) where client_id = #`,
    'after 6 are missing',
  ],
  [
    'a decision is edited',
    "update decisions set verdict = 'rejected' where id in (select id from kept_decisions)",
    'Decisions that differ',
  ],
])('verification fails when %s', async ([, sql, fault]) => {
  await asIntruder(sql.replaceAll('#', chain.id));
  expect((await chain.verify()).fault).toContain(fault);
  await asIntruder(`
    delete from audit_entries where client_id = ${chain.id}; insert into audit_entries table kept_entries;
    delete from audit_heads where client_id = ${chain.id}; insert into audit_heads table kept_heads;
    update decisions set verdict = 'approved'`);
  expect(await chain.verify()).not.toHaveProperty('fault');
});
