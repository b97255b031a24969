import { existsSync } from 'node:fs';
import { chown, mkdtemp, rename, rm } from 'node:fs/promises';
import { execa } from 'execa';
import { RelayError } from '../support/index.ts';

export const SUPERUSER = 'relay';
export const DATABASE = 'relay';

const NOBODY = { uid: 65534, gid: 65534 };

/** How to run a PostgreSQL program on the cluster in `dataFolder`. */
export function clusterProcess(dataFolder: string) {
  // PostgreSQL refuses to run as root.
  const account = process.getuid?.() === 0 ? NOBODY : undefined;
  // `nobody` may be unable to walk down to the folder, under root's home for one. The working
  // directory is entered before privileges are dropped, and /proc leads straight to it.
  const PGDATA = account && process.platform === 'linux' ? '/proc/self/cwd' : dataFolder;
  return { cwd: dataFolder, account, env: { PATH: process.env.PATH, LC_ALL: 'C', PGDATA } };
}

export async function requirePostgres18(cwd: string): Promise<void> {
  const { account, env } = clusterProcess(cwd);
  const found = await execa('postgres', ['--version'], { ...account, env, reject: false });
  if (found.failed || !found.stdout.includes('(PostgreSQL) 18.')) {
    throw new RelayError(
      'postgres_missing',
      `PostgreSQL 18 is not on PATH${account ? ', or the account "nobody" cannot run it' : ''}.`,
      'Use `npm start`, `npm test` or `relay`, which install it, or set DATABASE_URL.',
    );
  }
}

/** Builds the cluster beside its final place and moves it in, so a half-made one is never used. */
export async function createCluster(dataFolder: string, password: string): Promise<void> {
  const draft = await mkdtemp(`${dataFolder}-draft-`);
  const { cwd, account, env } = clusterProcess(draft);
  const options = { cwd, env, extendEnv: false, ...account };
  try {
    if (account) await chown(draft, account.uid, account.gid);
    await execa(
      'initdb',
      [
        `--username=${SUPERUSER}`,
        '--auth-host=scram-sha-256',
        '--auth-local=reject',
        '--encoding=UTF8',
        '--locale-provider=builtin',
        '--builtin-locale=C.UTF-8',
      ],
      options,
    );
    await execa(
      'postgres',
      ['--single', '-c', 'exit_on_error=on', '-c', 'log_min_error_statement=panic', 'postgres'],
      {
        ...options,
        input: `ALTER ROLE ${SUPERUSER} PASSWORD '${password}'\nCREATE DATABASE ${DATABASE}\n`,
      },
    );
    await rename(draft, dataFolder);
  } catch (cause) {
    await rm(draft, { recursive: true, force: true });
    const anotherStartWon = existsSync(dataFolder);
    if (anotherStartWon) return;
    throw new RelayError(
      'postgres_init_failed',
      `PostgreSQL could not create its data in ${dataFolder}. ${String(cause)}`,
      'Check that the folder is on a local disk with free space, or set DATABASE_URL.',
      { cause },
    );
  }
}
