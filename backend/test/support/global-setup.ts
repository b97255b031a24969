import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { startPostgres } from '../../src/stack/start-postgres.ts';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

/** One throwaway PostgreSQL for each test run, with the same durability settings as a real one. */
export default async function setup(project: TestProject) {
  const folder = await mkdtemp(join(tmpdir(), 'relay-test-'));
  const postgres = await startPostgres({ folder });
  project.provide('postgresUrl', postgres.url);

  return async () => {
    await postgres.stop();
    await rm(folder, { recursive: true, force: true });
  };
}
