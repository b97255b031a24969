import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { openRelay, serve } from '../../src/app.ts';
import { readSettings } from '../../src/support/index.ts';
import { createDatabase, query } from '../support/database.ts';

test('a backend that loses the race to set up a new database still starts', async () => {
  const { url, drop } = await createDatabase();
  onTestFinished(drop);
  const relay = await openRelay(
    readSettings({
      DATABASE_URL: url,
      RELAY_MASTER_KEY: 'k'.repeat(32),
      RELAY_PORT: '0',
      RELAY_LOG_LEVEL: 'error',
    }),
  );
  onTestFinished(relay.close);
  const winner = new pg.Client(url);
  await winner.connect();
  await winner.query('begin; create schema pgboss');

  const starting = serve(relay);
  const waiting = `select from pg_stat_activity
                   where datname = current_database() and wait_event = 'transactionid'`;
  await expect.poll(() => query(url, waiting)).toHaveLength(1);
  await winner.query('commit');
  await winner.end();

  const backend = await starting;
  onTestFinished(backend.stop);
  expect((await fetch(`${backend.url}/readyz`)).status).toBe(200);
});
