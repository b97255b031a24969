import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { createDatabase, query } from '../../test/support/database.ts';
import { startPostgres } from './start-postgres.ts';

// A temporary folder is private to its owner, which is the hard case when running as root.
let folder;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'relay postgres-'));
});
afterAll(() => rm(folder, { recursive: true, force: true }));

async function start(options = {}) {
  const postgres = await startPostgres({ folder, ...options });
  onTestFinished(postgres.stop);
  return postgres;
}

test('two first starts at once leave one server, and the other is told why', async () => {
  const outcomes = await Promise.allSettled([start(), start()]);

  expect(outcomes.filter(({ status }) => status === 'rejected')).toMatchObject([
    { reason: { problem: { code: 'folder_in_use' } } },
  ]);
});

test('is durable, UTF-8, on loopback and behind a password', async () => {
  const { url } = await start();

  expect(
    await query(
      url,
      `SELECT current_database() AS database, current_setting('fsync') AS fsync,
         current_setting('listen_addresses') AS address, upper('é') AS upper`,
    ),
  ).toEqual([{ database: 'relay', fsync: 'on', address: '127.0.0.1', upper: 'É' }]);
  await expect(query(url.replace(/:\w+@/, ':wrong@'), 'SELECT 1')).rejects.toThrow(/password/);
});

test('keeps its data across a restart and across a kill', async () => {
  const first = await start();
  await query(first.url, `CREATE TABLE kept AS SELECT 'before the restart' AS note`);
  await first.stop();

  const second = await start();
  await query(second.url, `INSERT INTO kept VALUES ('before the kill')`);
  const pid = parseInt(await readFile(join(folder, 'postgres/postmaster.pid'), 'utf8'));
  process.kill(pid, 'SIGKILL');

  const third = await start();
  expect(await query(third.url, 'SELECT note FROM kept')).toEqual([
    { note: 'before the restart' },
    { note: 'before the kill' },
  ]);
});

test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])('stops when its parent dies of %s', async (signal) => {
  const script = `
    const { startPostgres } = await import(process.argv[1]);
    console.log((await startPostgres({ folder: process.argv[2] })).url);`;
  const entry = join(import.meta.dirname, 'start-postgres.ts');
  const parent = spawn(process.execPath, ['-e', script, entry, folder]);
  const url = String(await once(parent.stdout, 'data')).trim();
  expect(await query(url, 'SELECT 1 AS up')).toEqual([{ up: 1 }]);

  parent.kill(signal);

  await expect.poll(() => query(url, 'SELECT 1').catch(({ code }) => code)).toBe('ECONNREFUSED');
});

test('takes another port when the preferred one is busy', async () => {
  const busy = createServer().listen(0, '127.0.0.1');
  await once(busy, 'listening');
  onTestFinished(() => busy.close());

  const { url } = await start({ preferredPort: busy.address().port });

  expect(Number(new URL(url).port)).not.toBe(busy.address().port);
});

test('says how to get PostgreSQL when it is not on PATH', async () => {
  vi.stubEnv('PATH', folder);
  onTestFinished(() => vi.unstubAllEnvs());

  await expect(start()).rejects.toMatchObject({ problem: { code: 'postgres_missing' } });
});

test('a test database starts empty and can be dropped', async () => {
  const { url, drop } = await createDatabase();
  expect(await query(url, `SELECT FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);

  await drop();

  await expect(query(url, 'SELECT 1')).rejects.toThrow(/does not exist/);
});
