import { Counter, Gauge, Histogram, Registry } from '@prometheus-io/client';
import type { Change, Ledger } from '../ledger/index.ts';
import { type Clock, type Queryable, SECOND, millisecondsUntil } from '../support/index.ts';
import { backlogByClient } from './backlog.ts';
import type { Capacity } from './capacity.ts';

export type Metrics = ReturnType<typeof createMetrics>;

/** Every label is a route's pattern, a client's slug or one of a closed set. */
export function createMetrics(database: Queryable, clock: Clock) {
  const registry = new Registry();
  const metric = (name: string, help: string, ...labelNames: string[]) => ({
    name: `relay_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const counter = (name: string, help: string, ...labels: string[]) =>
    new Counter(metric(name, help, ...labels));
  const gauge = (name: string, help: string) => new Gauge(metric(name, help, 'client'));

  const requests = new Histogram({
    ...metric('request_seconds', 'API requests.', 'route', 'status'),
    buckets: [0.01, 0.05, 0.25, 1, 5, 15, 60],
  });
  const items = counter('items_total', 'Items answered.', 'route', 'outcome');
  const calls = counter('model_calls_total', 'Model calls that ended.', 'client', 'outcome');
  const writes = counter('writes_total', 'States that steps gave to writes.', 'client', 'state');
  const itemsInFlight = gauge('items_in_flight', 'Items being worked on.');
  const bytesInFlight = gauge('bytes_in_flight', 'Bytes of request bodies held.');
  const attention = gauge('runs_needing_attention', 'Live runs that need an operator.');
  const signOffs = gauge('open_sign_offs', 'Live sign-offs that nobody has decided.');
  const outboxAge = gauge('outbox_age_seconds', 'Age of the oldest undelivered live event.');
  const databaseUp = new Gauge(metric('database_up', 'Whether PostgreSQL answered this scrape.'));
  const memory = new Gauge(metric('resident_bytes', 'Memory that this backend holds.'));

  function countChange(client: string, { call, write }: Change): void {
    if (call && call.outcome !== 'started') calls.inc({ client, outcome: call.outcome });
    if (write) writes.inc({ client, state: write.state });
  }

  /** The same ledger, counting the calls and writes that it commits. */
  function watching(ledger: Ledger): Ledger {
    return {
      ...ledger,
      async update(run, decide) {
        const updated = await ledger.update(run, decide);
        if (updated.change) countChange(run.client.slug, updated.change);
        return updated;
      },
    };
  }

  async function scrape(capacity: Capacity): Promise<string> {
    const backlog = await backlogByClient(database).catch(() => undefined);
    databaseUp.set(Number(backlog !== undefined));
    for (const each of [attention, signOffs, outboxAge]) each.reset();
    const now = clock();
    for (const { client, needingAttention, openSignOffs, oldestEvent } of backlog ?? []) {
      attention.set({ client }, needingAttention);
      signOffs.set({ client }, openSignOffs);
      outboxAge.set({ client }, millisecondsUntil(now, oldestEvent ?? now) / SECOND);
    }
    for (const [client, load] of capacity.inFlight) {
      itemsInFlight.set({ client }, load.items);
      bytesInFlight.set({ client }, load.bytes);
    }
    memory.set(process.memoryUsage.rss());
    return registry.metrics();
  }

  return { requests, items, watching, scrape, contentType: registry.contentType };
}
