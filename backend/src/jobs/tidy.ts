import { removeExpiredSessions } from '../access/index.ts';
import type { Directory } from '../clients/index.ts';
import { removeExpiredContent } from '../ledger/index.ts';
import type { Clock, Database, Log } from '../support/index.ts';

interface TidyParts {
  database: Database;
  directory: Directory;
  clock: Clock;
  log: Log;
}

/** Removes content that is past its client's retention, and logins that have expired. */
export async function tidy({ database, directory, clock, log }: TidyParts): Promise<void> {
  for (const client of await directory.all()) {
    const runs = await removeExpiredContent(database, client, clock());
    if (runs > 0) log.info({ client: client.slug, runs }, 'content removed by retention');
  }
  await removeExpiredSessions(database, clock());
}
