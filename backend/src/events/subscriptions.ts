import type { Client } from '../clients/index.ts';
import type { EventType, Mode } from '../ledger/index.ts';
import { type Queryable, deriveKey } from '../support/index.ts';
import { resendNow } from './outbox.ts';

interface Subscription {
  url: string;
  processId: number;
  mode: Mode;
  events: EventType[];
}

/** Derived, so that no secret is stored and subscribing again changes nothing. */
export function signingSecret(client: Client, url: string): string {
  return `whsec_${deriveKey(client.keys.identity, 'webhook', url).toString('base64')}`;
}

/** n8n does not subscribe again when it restarts, so subscriptions are kept until removed. */
export async function subscribe(
  database: Queryable,
  client: Client,
  { url, processId, mode, events }: Subscription,
  now: Date,
): Promise<void> {
  await database.query(
    `insert into subscriptions (client_id, url, process_id, mode, events) values ($1, $2, $3, $4, $5)
     on conflict (client_id, url) do update set process_id = $3, mode = $4, events = $5`,
    [client.id, url, processId, mode, events],
  );
  await resendNow(database, processId, mode, now);
}

export async function unsubscribe(database: Queryable, client: Client, url: string): Promise<void> {
  await database.query('delete from subscriptions where client_id = $1 and url = $2', [
    client.id,
    url,
  ]);
}

export async function unsubscribeAll(database: Queryable, client: Client): Promise<void> {
  await database.query('delete from subscriptions where client_id = $1', [client.id]);
}
