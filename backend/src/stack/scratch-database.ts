import { randomBytes } from 'node:crypto';
import pg from 'pg';

export interface ScratchDatabase {
  url: string;
  drop: () => Promise<void>;
}

async function run(serverUrl: string, ...statements: string[]): Promise<void> {
  const client = new pg.Client(serverUrl);
  await client.connect();
  try {
    for (const statement of statements) await client.query(statement);
  } finally {
    await client.end();
  }
}

/** An empty database beside the one that the address names. Dropping it drops its API role too. */
export async function createScratchDatabase(serverUrl: string): Promise<ScratchDatabase> {
  const name = `relay_scratch_${randomBytes(8).toString('hex')}`;
  await run(serverUrl, `create database ${name}`);
  return {
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    drop: () =>
      run(
        serverUrl,
        `drop database if exists ${name} with (force)`,
        `drop role if exists ${name}_api`,
      ),
  };
}
