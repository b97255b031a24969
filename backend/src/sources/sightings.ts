import { z } from 'zod';
import type { Client } from '../clients/index.ts';
import { type Queryable, keyedHash, selectRows } from '../support/index.ts';
import type { SourceItem } from './sources.ts';

// Only an economy: it saves fetching every old file at each look. A run's key stops duplicates.

export function sightingOf(client: Client, { id, version }: SourceItem): string {
  return keyedHash(client.keys.identity, 'sighting', id, version);
}

/** The first of these that the process has not taken in, in order. */
export async function unseen(
  database: Queryable,
  processId: number,
  sightings: string[],
  limit: number,
) {
  const rows = await selectRows(database, z.object({ hash: z.string() }), {
    text: `select hash from unnest($2::text[]) with ordinality listed (hash, position)
           where not exists (select from source_sightings where process_id = $1 and sighting_hash = hash)
           order by position limit $3`,
    values: [processId, sightings, limit],
  });
  return rows.map(({ hash }) => hash);
}

export async function markSeen(database: Queryable, processId: number, sightings: string[]) {
  await database.query(
    'insert into source_sightings select $1, unnest($2::text[]) on conflict do nothing',
    [processId, sightings.toSorted()],
  );
}
