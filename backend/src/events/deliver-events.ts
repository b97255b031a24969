import pLimit from 'p-limit';
import { Webhook } from 'standardwebhooks';
import { request } from 'undici';
import type { Directory } from '../clients/index.ts';
import { type Clock, type Log, type Queryable, SECOND, digest } from '../support/index.ts';
import { type DueEvent, EVENTS_AT_ONCE, settleEvents, takeDueEvents } from './outbox.ts';
import { signingSecret } from './subscriptions.ts';

const RUNS_PER_MESSAGE = 200;
const MESSAGES_AT_ONCE = 4;
const TIMEOUT = 10 * SECOND;

interface DeliveryParts {
  database: Queryable;
  directory: Directory;
  clock: Clock;
  log: Log;
}

/** One pass over the outbox. True if there may be more to do at once. */
export async function deliverEvents(parts: DeliveryParts): Promise<boolean> {
  const { database, directory, clock, log } = parts;
  const due = await takeDueEvents(database, clock());
  // A listener that is down is not waited for again in this pass.
  const down = new Set<string>();

  async function deliver(events: DueEvent[]): Promise<void> {
    const [first] = events;
    if (!first) return;
    const client = await directory.client({ id: first.clientId, revision: first.clientRevision });
    const message = messageFor(first, events);
    let delivered = false;
    for (const url of first.urls.filter((each) => !down.has(each))) {
      const status = await post(url, signingSecret(client, url), message);
      if (status !== undefined && status < 300) delivered = true;
      else log.warn({ client: client.slug, process: first.process, status }, 'event not delivered');
      if (status === undefined) down.add(url);
    }
    await settleEvents(database, events, delivered, clock());
  }

  await pLimit(MESSAGES_AT_ONCE).map(groupIntoMessages(due), deliver);
  return due.length === EVENTS_AT_ONCE;
}

function groupIntoMessages(events: DueEvent[]): DueEvent[][] {
  const groups = Map.groupBy(events, ({ id, alone, clientId, process, mode, type }, index) =>
    alone ? id : [clientId, process, mode, type, Math.floor(index / RUNS_PER_MESSAGE)].join(),
  );
  return [...groups.values()];
}

/** Ids only. The same events always make the same message, with the same id. */
function messageFor({ type, process, mode, createdAt }: DueEvent, events: DueEvent[]) {
  const runs = [...new Set(events.map(({ runId }) => runId))];
  return {
    id: `msg_${digest(events.map(({ id }) => id).join()).slice(0, 32)}`,
    body: JSON.stringify({ type, timestamp: createdAt, data: { process, mode, runs } }),
  };
}

/** The reply's status, or undefined if there was none. */
async function post(url: string, secret: string, { id, body }: ReturnType<typeof messageFor>) {
  // The listener compares this with its own clock, so it is the real time.
  const sentAt = new Date();
  try {
    const reply = await request(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'webhook-id': id,
        'webhook-timestamp': String(Math.floor(sentAt.getTime() / SECOND)),
        'webhook-signature': new Webhook(secret).sign(id, sentAt, body),
      },
      body,
      signal: AbortSignal.timeout(TIMEOUT),
    });
    await reply.body.dump();
    return reply.statusCode;
  } catch {
    return undefined;
  }
}
