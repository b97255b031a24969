import pg from 'pg';
import { inject } from 'vitest';
import { createScratchDatabase } from '../../src/stack/scratch-database.ts';

/** An empty database on the test run's PostgreSQL, with a superuser's URL. */
export const createDatabase = () => createScratchDatabase(inject('postgresUrl'));

/** Runs SQL on a connection of its own and returns the rows. */
export async function query(url: string, sql: string): Promise<unknown[]> {
  const client = new pg.Client(url);
  // A server that is stopping may end the connection between two calls. The next one then rejects.
  client.on('error', () => undefined);
  await client.connect();
  try {
    return (await client.query<Record<string, unknown>>(sql)).rows;
  } finally {
    await client.end();
  }
}
