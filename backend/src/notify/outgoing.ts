import type { PgBoss } from 'pg-boss';
import { z } from 'zod';
import type { Directory } from '../clients/index.ts';
import type { Clock, Database, Log, Queryable, Settings } from '../support/index.ts';
import { type Mailer, createMailer } from './mailer.ts';

export const QUEUE = 'notifications';

/** One message to one recipient, so that a retry repeats nobody else's. */
export const outgoingSchema = z.discriminatedUnion('by', [
  z.object({
    by: z.literal('mail'),
    client: z.string(),
    to: z.string(),
    subject: z.string(),
    text: z.string(),
  }),
  z.object({ by: z.literal('webhook'), client: z.string(), secret: z.string(), text: z.string() }),
]);
export type Outgoing = z.infer<typeof outgoingSchema>;

export interface NotifyParts {
  database: Database;
  directory: Directory;
  settings: Settings;
  clock: Clock;
  log: Log;
}

export interface Notifier extends NotifyParts {
  boss: PgBoss;
  mailer: Mailer | undefined;
}

export async function createNotifier(parts: NotifyParts, boss: PgBoss): Promise<Notifier> {
  const mailer = createMailer(parts.settings);
  // Thirty retries, at most an hour apart, outlast an outage of about a day.
  await boss.createQueue(QUEUE, {
    retryLimit: 30,
    retryDelay: 30,
    retryBackoff: true,
    retryDelayMax: 3600,
    expireInSeconds: 300,
  });
  return { ...parts, boss, mailer };
}

/** A pool or a transaction, as pg-boss takes it. */
export function forJobQueue(database: Queryable) {
  return { executeSql: (text: string, values?: unknown[]) => database.query(text, values) };
}
