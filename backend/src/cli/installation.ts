import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { type Relay, openRelay } from '../app.ts';
import { keptSecrets, startPostgres } from '../stack/index.ts';
import { type Environment, readSettings } from '../support/index.ts';

// Finds the Relay that a command is about: the one that the settings name, or else the local one
// in the data folder, whose database is started for the command if it is not running.

export const dataFolder = () => resolve(process.env.RELAY_DATA_DIR ?? '.relay');
const runningFile = (folder: string) => join(folder, 'running.env');

async function readEnvFile(path: string): Promise<Environment> {
  return existsSync(path) ? parseEnv(new TextDecoder().decode(await readFile(path))) : {};
}

export async function givenEnvironment(): Promise<Environment> {
  const set = Object.entries(process.env).filter(([, value]) => value);
  return { ...(await readEnvFile('.env')), ...Object.fromEntries(set) };
}

/** A database and a master key in `folder`, where the settings name none. */
export async function provideDefaults(
  cleanUp: AsyncDisposableStack,
  folder: string,
  given: Environment,
) {
  const { masterKey } = await keptSecrets(join(folder, 'relay-secrets.json'), ['masterKey']);
  const postgres = given.DATABASE_URL
    ? { url: given.DATABASE_URL }
    : cleanUp.adopt(await startPostgres({ folder }), ({ stop }) => stop());
  return { RELAY_MASTER_KEY: masterKey, ...given, DATABASE_URL: postgres.url };
}

/** Lets commands in other terminals find this Relay while it runs. */
export async function announce(
  cleanUp: AsyncDisposableStack,
  folder: string,
  environment: Environment,
) {
  const lines = Object.entries({ ...environment, RELAY_OWNER_PID: String(process.pid) })
    .filter(([name]) => /^(RELAY_.+|DATABASE_URL|SIMULATOR_URL)$/.test(name))
    .map(([name, value]) => `${name}='${value}'\n`);
  await writeFile(runningFile(folder), lines.join(''), { mode: 0o600 });
  cleanUp.defer(() => rm(runningFile(folder), { force: true }));
}

/** The settings of the Relay that is running on a data folder, if one is. */
export async function runningIn(folder: string): Promise<Environment | undefined> {
  const environment = await readEnvFile(runningFile(folder));
  try {
    // Signal 0 only asks whether the process is there. A killed one leaves its file behind.
    process.kill(Number(environment.RELAY_OWNER_PID), 0);
    return environment;
  } catch {
    return undefined;
  }
}

async function findEnvironment(cleanUp: AsyncDisposableStack): Promise<Environment> {
  const given = await givenEnvironment();
  const folder = dataFolder();
  const running = await runningIn(folder);
  const isLocal = !given.DATABASE_URL || given.DATABASE_URL === running?.DATABASE_URL;
  // A master key is never made up for somebody's own database: it would be too easy to lose.
  if (!isLocal) return given;
  if (running) return { ...running, ...given };
  const environment = await provideDefaults(cleanUp, folder, given);
  await announce(cleanUp, folder, environment);
  return environment;
}

export async function withRelay<Result>(work: (relay: Relay) => Promise<Result>): Promise<Result> {
  await using cleanUp = new AsyncDisposableStack();
  const relay = await openRelay(readSettings(await findEnvironment(cleanUp)));
  cleanUp.defer(relay.close);
  return await work(relay);
}
