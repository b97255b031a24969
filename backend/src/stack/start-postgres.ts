import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { RelayError } from '../support/index.ts';
import { freePort, LOOPBACK } from './free-port.ts';
import { keptSecrets } from './kept-secrets.ts';
import {
  clusterProcess,
  createCluster,
  DATABASE,
  requirePostgres18,
  SUPERUSER,
} from './postgres-cluster.ts';
import { didNotStart, startServer } from './start-server.ts';

export interface PostgresOptions {
  /** Gets `postgres/` (the data), `postgres.log` and `postgres-secrets.json`. */
  folder: string;
  preferredPort?: number;
  /** This port and no other, for a server that clients already know. */
  port?: number;
}

export interface RunningPostgres {
  /** The superuser's URL for the database `relay`. */
  url: string;
  stop: () => Promise<void>;
}

const SETTINGS = {
  listen_addresses: LOOPBACK,
  unix_socket_directories: '',
  max_connections: '200',
  // The DETAIL line of an error quotes the row.
  log_error_verbosity: 'terse',
};

const FOLDER_IN_USE = /lock file "postmaster\.pid" already exists|pre-existing shared memory/;
const PORT_TAKEN = /could not bind/;
/** Long enough for the server of a Relay that was just killed to finish shutting down. */
const RETRY_FOR_MS = 5_000;

/** Starts the PostgreSQL 18 on PATH, on loopback, with data that survives restarts and crashes. */
export async function startPostgres(options: PostgresOptions): Promise<RunningPostgres> {
  const dataFolder = resolve(options.folder, 'postgres');
  const logFile = `${dataFolder}.log`;
  await requirePostgres18(dataFolder);
  const { password } = await keptSecrets(`${dataFolder}-secrets.json`, ['password']);
  if (!existsSync(dataFolder)) await createCluster(dataFolder, password);

  const retryUntil = Date.now() + RETRY_FOR_MS;
  for (;;) {
    const port = String(options.port ?? (await freePort(options.preferredPort)));
    const url = `postgres://${SUPERUSER}:${password}@${LOOPBACK}:${port}/${DATABASE}`;
    const server = await startServer({
      ...clusterProcess(dataFolder),
      command: 'postgres',
      args: Object.entries({ ...SETTINGS, port }).map(([name, value]) => `--${name}=${value}`),
      logFile,
      stopSignal: 'INT',
      isReady: () => acceptsConnections(url),
      readyWithinMs: 60_000,
    });
    if (server.ready) return { url, stop: server.stop };

    const inUse = FOLDER_IN_USE.test(server.log);
    const mayPass = inUse || PORT_TAKEN.test(server.log);
    if (!mayPass || Date.now() > retryUntil) {
      throw inUse ? folderInUse(options.folder) : didNotStart('PostgreSQL', logFile);
    }
    await sleep(500);
  }
}

async function acceptsConnections(connectionString: string): Promise<boolean> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 5_000, ssl: false });
  client.on('error', () => undefined);
  try {
    await client.connect();
    return true;
  } catch {
    return false;
  } finally {
    await client.end();
  }
}

function folderInUse(folder: string): RelayError {
  return new RelayError(
    'folder_in_use',
    `Another Relay is using the data in ${folder}.`,
    'Stop that one first (Ctrl-C in its terminal), or give this one another data folder.',
  );
}
