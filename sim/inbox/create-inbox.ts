import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Model } from '../model/serve-model.ts';
import type { Records } from '../records/serve-records.ts';
import { numberAfter } from '../support/numbered.ts';
import { randomFor } from '../support/random.ts';
import type { Audit } from '../support/tally.ts';
import { audit, type AuditOptions } from './audit.ts';
import { generateMail } from './generate-inbox.ts';
import type { Mail, MailKind } from './mail.ts';
import { openMailbag } from './mailbag.ts';
import { postUntilAcknowledged, type Webhook } from './post-mail.ts';

export interface Delivery extends Webhook {
  mail: readonly Mail[];
  /** How often each mail is delivered. Two by default. */
  copies?: number;
  /** How many mails are under way at once, eight by default. Simultaneous copies count as one. */
  concurrency?: number;
  onProgress?: (progress: { acknowledged: number; total: number }) => void;
  signal?: AbortSignal;
}

export interface InboxStatus {
  connected: boolean;
  acknowledged: number;
  unacknowledged: number;
  /** A `firstNumber` that no mail so far has reached. */
  nextNumber: number;
  /** Why the latest attempt failed, if it did. */
  lastFailure: string | undefined;
}

export interface Inbox {
  /** Resolves once every copy is acknowledged. Rejects if aborted or if the simulator closes. */
  deliver(delivery: Delivery): Promise<void>;
  /** Sets the webhook for `deliverAnother`, and resumes what an earlier run left unacknowledged. */
  connect(webhook: Webhook): void;
  /** Starts delivering one new mail to the latest webhook. Gives nothing if there is none. */
  deliverAnother(kind: MailKind): Mail | undefined;
  status(): InboxStatus;
  audit(options: AuditOptions): Audit;
}

interface InboxDependencies {
  seed: number;
  stateFile: string | undefined;
  model: Model;
  records: Records;
  closing: AbortSignal;
}

const deliverySchema = z.object({
  to: z.url({ protocol: /^https?$/ }),
  copies: z.int().positive().default(2),
  concurrency: z.int().positive().optional(),
});

export function createInbox({
  seed,
  stateFile,
  model,
  records,
  closing,
}: InboxDependencies): Inbox {
  const mailbag = openMailbag(stateFile);
  const leftOver = mailbag
    .all()
    .map(({ mail, queued, acknowledged }) => ({ mail, copies: queued - acknowledged }))
    .filter(({ copies }) => copies > 0);
  let latest: Webhook | undefined;
  let lastFailure: string | undefined;

  async function send(
    owed: { mail: Mail; copies: number }[],
    { concurrency = 8, signal, onProgress, ...webhook }: Omit<Delivery, 'mail' | 'copies'>,
  ): Promise<void> {
    const stop = AbortSignal.any(signal ? [closing, signal] : [closing]);
    setMaxListeners(0, stop);
    const total = owed.reduce((sum, { copies }) => sum + copies, 0);
    let acknowledged = 0;

    async function sendCopy(mail: Mail, copy: number): Promise<void> {
      const received = `Received: from mx${copy}.mail.example by inbound.fernoak.example; Mon, 04 Jan 2027 18:00:00 +0000\r\n`;
      await postUntilAcknowledged(webhook, received + mail.raw, stop, (why) => (lastFailure = why));
      lastFailure = undefined;
      mailbag.acknowledge(mail);
      acknowledged += 1;
      onProgress?.({ acknowledged, total });
    }

    // A repeat either races the first copy or follows once every mail has been sent.
    const first: (() => Promise<unknown>)[] = [];
    const later: (() => Promise<unknown>)[] = [];
    for (const { mail, copies } of owed) {
      const random = randomFor(seed, 'copies', mail.reference);
      const together = [1];
      for (let copy = 2; copy <= copies; copy++) {
        if (random.oneIn(2)) together.push(copy);
        else later.push(() => sendCopy(mail, copy));
      }
      first.push(() => Promise.all(together.map((copy) => sendCopy(mail, copy))));
    }
    await pLimit(concurrency).map([...first, ...later], (task) => task());
  }

  /** Nobody awaits these deliveries, so the status carries their failure. */
  function inBackground(delivery: Promise<void>): void {
    delivery.catch((error: unknown) => (lastFailure = `Delivery stopped: ${String(error)}`));
  }

  function connect({ to, headers }: Webhook): void {
    latest = { to: deliverySchema.parse({ to }).to, headers };
    inBackground(send(leftOver.splice(0), latest));
  }

  async function deliver(delivery: Delivery): Promise<void> {
    const { copies } = deliverySchema.parse(delivery);
    connect(delivery);
    for (const mail of delivery.mail) mailbag.queue(mail, copies);
    await send(
      delivery.mail.map((mail) => ({ mail, copies })),
      delivery,
    );
  }

  function status(): InboxStatus {
    const nextNumber = numberAfter(mailbag.all().map(({ mail }) => mail.reference));
    const counts = { acknowledged: 0, unacknowledged: 0, nextNumber };
    for (const { queued, acknowledged } of mailbag.all()) {
      counts.acknowledged += acknowledged;
      counts.unacknowledged += queued - acknowledged;
    }
    return { ...counts, connected: latest !== undefined, lastFailure };
  }

  return {
    deliver,
    connect,
    status,
    deliverAnother(kind) {
      if (!latest) return undefined;
      const mail = generateMail(seed, status().nextNumber, kind);
      inBackground(deliver({ ...latest, mail: [mail] }));
      return mail;
    },
    audit: (options) => audit({ mailbag: mailbag.all(), model, records }, options),
  };
}
