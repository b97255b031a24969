import { migrate } from 'postgres-migrations';
import { z } from 'zod';
import { prepareApiRole } from './api-role.ts';
import { keyedHash } from './crypto.ts';
import { type Database, type Queryable, inTransaction, selectOne } from './database.ts';
import { RelayError, systemCodeOf } from './errors.ts';
import { packageFile } from './package-file.ts';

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

/** Brings the database up to date, and gives the address that the API connects to. */
export async function prepareDatabase(
  database: Database,
  databaseUrl: string,
  masterKey: Buffer,
): Promise<{ apiUrl: string }> {
  await runMigrations(database);
  try {
    return await inTransaction(database, async (transaction) => {
      await checkMasterKey(transaction, masterKey);
      return { apiUrl: await prepareApiRole(transaction, databaseUrl, masterKey) };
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

/** The row stays locked until commit, so backends that start together take turns. */
async function checkMasterKey(transaction: Queryable, masterKey: Buffer): Promise<void> {
  const expected = keyedHash(masterKey, 'key check');
  const { keyCheck } = await selectOne(transaction, z.object({ keyCheck: z.string() }), {
    text: `insert into installation (key_check) values ($1)
           on conflict (singleton) do update set singleton = true returning key_check`,
    values: [expected],
  });
  if (keyCheck !== expected) {
    throw new RelayError(
      'wrong_master_key',
      'This database was set up with another master key.',
      'Set RELAY_MASTER_KEY to the key that it was first started with.',
    );
  }
}
