import { expect, test } from 'vitest';
import { EXAMPLES, newReference } from '../support/examples.ts';
import { useRelay } from '../support/flow.ts';

const relay = useRelay();
const [INBOX] = EXAMPLES;

test('a step reads its own run’s rows, and not the ledger’s, even before any statistics', async () => {
  await relay.sql('alter table runs set (autovacuum_enabled = off)');
  const api = relay.api(INBOX);
  const RUNS = 300;
  const runs = await api.intake(Array.from({ length: RUNS }, () => INBOX.item(newReference())));
  const worked = runs.slice(0, 20).map((item) => item.relay.run);
  for (const run of worked) {
    await api.ai(INBOX.ai, run);
    await api.write(INBOX.write, run);
  }
  // A connection reports its counts when it ends.
  await relay.backend.stop();
  const counts = async () =>
    (await relay.sql("select * from pg_stat_user_tables where relname = 'runs'"))[0];
  await expect.poll(async () => Number((await counts()).n_tup_upd)).toBe(worked.length * 4);
  const { seq_tup_read, idx_tup_fetch } = await counts();
  expect(Number(seq_tup_read) + Number(idx_tup_fetch)).toBeLessThan(RUNS * 5 + worked.length * 30);
});
