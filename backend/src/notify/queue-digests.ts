import { isIPv6 } from 'node:net';
import type { Client, Directory } from '../clients/index.ts';
import { MINUTE, type Queryable, type Settings, after, inTransaction } from '../support/index.ts';
import {
  type DueDigest,
  type Kind,
  type Tally,
  findDueDigests,
  pauseUntil,
  takeNotices,
  takeTurn,
} from './notices.ts';
import { type Notifier, type Outgoing, QUEUE, forJobQueue } from './outgoing.ts';
import { findRecipients } from './recipients.ts';
import { compose } from './wording.ts';

/**
 * One pass: turns the notices whose time has come into messages, and queues them. It only reads
 * the ledger, so an expiry can neither decide a sign-off nor reach a canvas.
 */
export async function queueDigests(notifier: Notifier): Promise<void> {
  const { database, clock } = notifier;
  const faults: unknown[] = [];
  for (const due of await findDueDigests(database, clock())) {
    // One client's fault must not silence those after it.
    await queueDigest(notifier, due).catch((fault: unknown) => faults.push(fault));
  }
  if (faults.length > 0) throw faults[0];
}

async function queueDigest(notifier: Notifier, due: DueDigest): Promise<void> {
  const { database, directory, boss, clock } = notifier;
  const client = await directory.client({ id: due.clientId, revision: due.clientRevision });
  const now = clock();
  await inTransaction(database, async (transaction) => {
    if (!(await takeTurn(transaction, due, now))) return;
    const tallies = await takeNotices(transaction, due, now);
    const messages = await messagesFor(notifier, transaction, { client, kind: due.kind, tallies });
    if (messages.length === 0) return;
    const jobs = messages.map((data) => ({ data }));
    await boss.insert(QUEUE, jobs, { db: forJobQueue(transaction) });
    await pauseUntil(transaction, due, after(now, client.policy.notify.digest_minutes * MINUTE));
  });
}

async function messagesFor(
  { directory, settings, mailer }: Notifier,
  transaction: Queryable,
  { client, kind, tallies }: { client: Client; kind: Kind; tallies: Tally[] },
): Promise<Outgoing[]> {
  const { name, notify } = client.policy;
  const place = { clientName: name, baseUrl: baseUrlOf(settings) };
  const lines = await Promise.all(tallies.map((tally) => withTitle(directory, tally)));
  const recipients = mailer && notify.mail ? await findRecipients(transaction, client, kind) : [];

  const mails = recipients.flatMap(({ email, reviewerId, topic }): Outgoing[] => {
    const theirs = lines.filter(({ signedBy }) => signedBy !== reviewerId);
    const message = compose(topic, theirs, place);
    return message ? [{ by: 'mail', client: client.slug, to: email, ...message }] : [];
  });
  const text = compose(kind, lines, place)?.text;
  if (!notify.webhook || !text) return mails;
  return [...mails, { by: 'webhook', client: client.slug, secret: notify.webhook.secret, text }];
}

async function withTitle(directory: Directory, tally: Tally) {
  const { title, steps } = await directory.version(tally.versionId);
  const step = steps.get(tally.step ?? '');
  return { ...tally, title: step ? `${step.title} (${title})` : title };
}

function baseUrlOf({ publicUrl, host, port }: Settings): string {
  return publicUrl?.replace(/\/$/, '') ?? `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
