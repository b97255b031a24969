import type { JobWithMetadata } from 'pg-boss';
import { readSecret } from '../clients/index.ts';
import { RelayError, problemOf } from '../support/index.ts';
import { type Notifier, type Outgoing, QUEUE, outgoingSchema } from './outgoing.ts';
import { postToWebhook } from './webhook.ts';

// Hosted mail servers allow a sender only a few connections.
const AT_ONCE = 3;

/** One pass over the queued messages. True if there may be more to do at once. */
export async function sendQueued(notifier: Notifier): Promise<boolean> {
  const jobs = await notifier.boss.fetch(QUEUE, { batchSize: AT_ONCE, includeMetadata: true });
  await Promise.all(jobs.map((job) => attempt(notifier, job)));
  return jobs.length === AT_ONCE;
}

async function attempt(notifier: Notifier, job: JobWithMetadata<unknown>): Promise<void> {
  const { boss, log } = notifier;
  const outgoing = outgoingSchema.parse(job.data);
  try {
    await send(notifier, outgoing);
  } catch (fault) {
    const about = { client: outgoing.client, by: outgoing.by, job: job.id, fault };
    if (job.retryCount < job.retryLimit) log.warn(about, 'a notification will be tried again');
    else log.error(about, 'a notification was given up');
    await boss.fail(QUEUE, job, problemOf(fault));
    return;
  }
  await boss.complete(QUEUE, job);
}

async function send({ mailer, settings }: Notifier, outgoing: Outgoing): Promise<void> {
  if (outgoing.by === 'webhook') {
    const address = readSecret(settings.environment, outgoing.client, outgoing.secret);
    return postToWebhook(address, outgoing.text);
  }
  if (mailer) return mailer.send(outgoing);
  throw new RelayError(
    'mail_not_sent',
    'This backend has no mail server.',
    'Set RELAY_SMTP_URL on every backend.',
  );
}
