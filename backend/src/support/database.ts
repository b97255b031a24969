import pg from 'pg';
import type { z } from 'zod';
import type { Log } from './log.ts';

export type Database = pg.Pool;
/** A pool, or the connection of a transaction. */
export type Queryable = Pick<pg.Pool, 'query'>;

export function openDatabase(url: string, log: Log): Database {
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: 5000,
    // A frozen backend must not hold other backends' rows for long.
    idle_in_transaction_session_timeout: 10_000,
  });
  const report = (fault: Error) => {
    log.warn({ fault }, 'a database connection was lost');
  };
  // The pool listens to idle connections only; without this, one in a transaction would crash us.
  pool.on('connect', (connection) => connection.on('error', report));
  pool.on('error', () => undefined);
  return pool;
}

export async function inTransaction<Result>(
  database: Database,
  work: (transaction: Queryable) => Promise<Result>,
  ending: 'commit' | 'rollback' = 'commit',
): Promise<Result> {
  const connection = await database.connect();
  try {
    await connection.query('begin');
    const result = await work(connection);
    await connection.query(ending);
    connection.release();
    return result;
  } catch (error) {
    await connection.query('rollback').then(
      () => {
        connection.release();
      },
      () => {
        connection.release(true);
      },
    );
    throw error;
  }
}

function renamingKeys(rename: (key: string) => string) {
  const names = new Map<string, string>();
  return (row: object) => {
    const renamed: Record<string, unknown> = {};
    for (const [key, value] of Object.entries(row)) {
      let name = names.get(key);
      if (name === undefined) names.set(key, (name = rename(key)));
      renamed[name] = value;
    }
    return renamed;
  };
}

/** `run_id` to `runId`. */
export const fromColumns = renamingKeys((column) =>
  column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
);

export function columnName(key: string): string {
  return key.replace(/[A-Z]|\d+/g, '_$&').toLowerCase();
}

const toColumns = renamingKeys(columnName);

/** Rows as one parameter, for `json_populate_recordset`. */
export function asRecordset(rows: readonly object[]): string {
  return JSON.stringify(rows.map(toColumns));
}

/** Give a statement a `name` to have it prepared once per connection. */
export async function selectRows<Row>(
  database: Queryable,
  row: z.ZodType<Row>,
  statement: pg.QueryConfig<unknown[]>,
): Promise<Row[]> {
  const { rows } = await database.query<object>(statement);
  return rows.map((columns) => row.parse(fromColumns(columns)));
}

export async function selectRow<Row>(
  database: Queryable,
  row: z.ZodType<Row>,
  statement: pg.QueryConfig<unknown[]>,
): Promise<Row | undefined> {
  return (await selectRows(database, row, statement))[0];
}

/** For a statement that always gives a row. */
export async function selectOne<Row>(
  database: Queryable,
  row: z.ZodType<Row>,
  statement: pg.QueryConfig<unknown[]>,
): Promise<Row> {
  const found = await selectRow(database, row, statement);
  if (found === undefined) throw new Error('The statement gave no row.');
  return found;
}
