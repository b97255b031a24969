import { z } from 'zod';
import { type Queryable, selectRows } from '../support/index.ts';

const row = z.object({
  client: z.string(),
  needingAttention: z.number(),
  openSignOffs: z.number(),
  oldestEvent: z.date().nullable(),
});

/** What waits in each client's live runs. Every count reads a partial index of the waiting rows. */
export function backlogByClient(database: Queryable) {
  return selectRows(database, row, {
    text: `select slug as client,
             (select count(*)::integer from runs where process_id = any(own)
                and mode = 'live' and attention is not null) as needing_attention,
             (select count(*)::integer from sign_offs where process_id = any(own)
                and mode = 'live' and decision_id is null and withdrawn_at is null) as open_sign_offs,
             (select min(created_at) from events where process_id = any(own)
                and mode = 'live' and delivered_at is null) as oldest_event
           from clients,
             lateral (select array(select id from processes where client_id = clients.id) as own) ids`,
  });
}
