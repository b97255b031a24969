import { migrate } from 'postgres-migrations';
import { prepareApiRole } from './api-role.ts';
import { type Database, inTransaction } from './database.ts';
import { RelayError, systemCodeOf } from './errors.ts';
import { packageFile } from './package-file.ts';
import { openRootKey } from './root-key.ts';

const INSUFFICIENT_PRIVILEGE = '42501';

// The library looks for its table in every schema, and would take n8n's for its own.
const CREATE_MIGRATIONS_TABLE = `
  select pg_advisory_xact_lock(hashtext('relay migrations'));
  create table if not exists migrations (
    id integer primary key,
    name varchar(100) unique not null,
    hash varchar(40) not null,
    executed_at timestamp default current_timestamp
  )`;

/** Brings the database up to date, and gives its root key and the address that the API connects to. */
export async function prepareDatabase(
  database: Database,
  databaseUrl: string,
  masterSecret: string,
): Promise<{ masterKey: Buffer; apiUrl: string }> {
  await runMigrations(database);
  try {
    return await inTransaction(database, async (transaction) => {
      const masterKey = await openRootKey(transaction, masterSecret);
      return { masterKey, apiUrl: await prepareApiRole(transaction, databaseUrl, masterKey) };
    });
  } catch (error) {
    if (systemCodeOf(error) !== INSUFFICIENT_PRIVILEGE) throw error;
    throw new RelayError(
      'database_privileges',
      'The database user may not create the restricted role that serves the API.',
      'Give the user in DATABASE_URL the CREATEROLE attribute.',
    );
  }
}

async function runMigrations(database: Database): Promise<void> {
  const client = await database.connect().catch((error: unknown) => {
    throw new RelayError(
      'database_unreachable',
      `Relay could not connect to PostgreSQL (${systemCodeOf(error) ?? 'no answer'}).`,
      'Check that the server is running, and the address and password in DATABASE_URL.',
    );
  });
  try {
    await client.query(CREATE_MIGRATIONS_TABLE);
    await migrate({ client }, packageFile('migrations'));
  } finally {
    client.release();
  }
}
