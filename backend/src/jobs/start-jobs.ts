import { PgBoss } from 'pg-boss';
import { deliverEvents } from '../events/index.ts';
import type { Ledger } from '../ledger/index.ts';
import {
  type NotifyParts,
  createNotifier,
  forJobQueue,
  queueDigests,
  sendQueued,
} from '../notify/index.ts';
import type { Sources } from '../sources/index.ts';
import { createEngine } from '../steps/index.ts';
import { reconcile } from './reconcile.ts';
import { releaseAttempts } from './release-attempts.ts';
import { repeat } from './repeat.ts';
import { sweep } from './sweep.ts';
import { tidy } from './tidy.ts';

export interface JobParts extends NotifyParts {
  ledger: Ledger;
  sources: Sources;
}

/** Starts the background work, and gives the function that stops it. */
export async function startJobs(parts: JobParts): Promise<() => Promise<void>> {
  const { database, log } = parts;
  const boss = new PgBoss({ db: forJobQueue(database) });
  boss.on('error', (fault) => {
    log.error({ fault }, 'the job queue failed');
  });
  // Backends that start together on a new database race to create its schema.
  await boss.start({ attempts: 3 });
  const notifier = await createNotifier(parts, boss).catch(async (error: unknown) => {
    await boss.stop();
    throw error;
  });
  await boss.createQueue('tidy');
  await boss.schedule('tidy', '17 * * * *');
  await boss.work('tidy', { pollingIntervalSeconds: 30 }, () => tidy(parts));

  // These poll for what commits with the ledger, and for the messages made from it.
  const stopping = new AbortController();
  const options = { log, signal: stopping.signal };
  const engine = createEngine({ ...parts, environment: parts.settings.environment });
  const loops = [
    repeat('sweep', () => sweep(parts), options),
    repeat('reconcile', () => reconcile(engine, parts), options),
    repeat('release attempts', () => releaseAttempts(parts).then(() => false), options),
    repeat('deliver events', () => deliverEvents(parts), options),
    repeat('queue digests', () => queueDigests(notifier).then(() => false), options),
    repeat('send notifications', () => sendQueued(notifier), options),
  ];

  return async () => {
    stopping.abort();
    await Promise.all(loops);
    await boss.stop();
  };
}
