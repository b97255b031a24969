import { PgBoss } from 'pg-boss';
import type { Directory } from '../clients/index.ts';
import { deliverEvents } from '../events/index.ts';
import type { Ledger } from '../ledger/index.ts';
import type { Clock, Database, Log } from '../support/index.ts';
import { repeat } from './repeat.ts';
import { sweep } from './sweep.ts';
import { tidy } from './tidy.ts';

export interface JobParts {
  database: Database;
  directory: Directory;
  ledger: Ledger;
  clock: Clock;
  log: Log;
}

/** Starts the background work, and gives the function that stops it. */
export async function startJobs(parts: JobParts): Promise<() => Promise<void>> {
  const { database, log } = parts;
  const boss = new PgBoss({ db: { executeSql: (text, values) => database.query(text, values) } });
  boss.on('error', (fault) => {
    log.error({ fault }, 'the job queue failed');
  });
  await boss.start();
  await boss.createQueue('tidy');
  await boss.schedule('tidy', '17 * * * *');
  await boss.work('tidy', { pollingIntervalSeconds: 30 }, () => tidy(parts));

  // These two poll times that commit with the ledger, so they need no queue of their own.
  const stopping = new AbortController();
  const options = { log, signal: stopping.signal };
  const loops = [
    repeat('sweep', () => sweep(parts), options),
    repeat('deliver events', () => deliverEvents(parts), options),
  ];

  return async () => {
    stopping.abort();
    await Promise.all([...loops, boss.stop()]);
  };
}
