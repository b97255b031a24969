import { randomInt } from 'node:crypto';
import pg from 'pg';
import { z } from 'zod';
import { type Log, type Queryable, SECOND, selectRows } from '../support/index.ts';
import { ERASURE_CHANNEL, erasures } from './erasures.ts';

export type Presence = ReturnType<typeof createPresence>;

const RECONNECT_AFTER = SECOND / 2;

// A frozen process keeps its connection, since its kernel answers. A machine that is gone does not.
const SESSION = `set idle_session_timeout = 0; set tcp_keepalives_idle = 20;
                 set tcp_keepalives_interval = 5; set tcp_keepalives_count = 4`;

/** One row for each backend's lock. They are the only advisory locks that have two numbers. */
export const HELD_LOCKS = `
  select classid::integer as backend, classid || '/' || objid as holder from pg_locks
  where locktype = 'advisory' and objsubid = 2 and granted
    and database = (select oid from pg_database where datname = current_database())`;

export async function liveHolders(database: Queryable): Promise<Set<string>> {
  const rows = await selectRows(database, z.object({ holder: z.string() }), { text: HELD_LOCKS });
  return new Set(rows.map(({ holder }) => holder));
}

/**
 * A backend's proof of life: an advisory lock, on a connection that otherwise only listens. A
 * lock that was lost is never taken again under the same name, so a holder that is gone is gone for
 * good.
 */
export function createPresence(databaseUrl: string, log: Log) {
  const backend = randomInt(1, 2 ** 31);
  let turn = 0;
  let held: { holder: string; connection: pg.Client } | undefined;
  let taking: Promise<string> | undefined;
  let isClosed = false;

  async function take(): Promise<string> {
    const connection = new pg.Client({
      connectionString: databaseUrl,
      connectionTimeoutMillis: 5 * SECOND,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10 * SECOND,
      application_name: `relay backend ${backend}`,
    });
    connection.on('error', (fault) => {
      if (held?.connection !== connection) return;
      held = undefined;
      log.warn({ fault }, 'the backend lost its database lock');
      takeAgainSoon();
    });
    connection.on('notification', () => erasures.emit('erased'));
    try {
      await connection.connect();
      await connection.query(`${SESSION}; listen ${ERASURE_CHANNEL}`);
      // One may have been announced while there was no connection.
      if (turn > 0) erasures.emit('erased');
      await connection.query(
        `with listed as (insert into backends values ($1) on conflict do nothing)
         select pg_advisory_lock($1, $2)`,
        [backend, ++turn],
      );
    } catch (error) {
      await connection.end();
      throw error;
    }
    held = { holder: `${backend}/${turn}`, connection };
    return held.holder;
  }

  function takeAgainSoon(): void {
    setTimeout(() => {
      if (!isClosed) holder().catch(takeAgainSoon);
    }, RECONNECT_AFTER).unref();
  }

  /** The name of the lock that this backend holds, taking one first if it has none. */
  async function holder(): Promise<string> {
    return held?.holder ?? (taking ??= take().finally(() => (taking = undefined)));
  }

  async function close(): Promise<void> {
    isClosed = true;
    await Promise.allSettled([taking]);
    const connection = held?.connection;
    held = undefined;
    await connection?.end();
  }

  return { backend, holder, holds: (name: string) => held?.holder === name, close };
}
