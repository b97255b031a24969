import { PgBoss } from 'pg-boss';
import { onTestFinished } from 'vitest';
import { createNotifier, forJobQueue, queueDigests, sendQueued } from '../../src/notify/index.ts';
import { linksIn, startMailServer } from './mail.ts';

/** For one test: a mail server, and a backend's notification jobs, run by hand with `pass`. */
export async function startNotifications(relay, settings = {}) {
  const server = await startMailServer();
  const { owner } = relay;
  const boss = new PgBoss({ db: forJobQueue(owner.database), supervise: false, schedule: false });
  await boss.start();
  onTestFinished(() => Promise.all([boss.stop(), server.stop()]));
  const mail = { smtpUrl: server.url, mailFrom: server.env.RELAY_MAIL_FROM, publicUrl: relay.url };
  const notifier = await createNotifier(
    { ...owner, settings: { ...owner.settings, ...mail, ...settings } },
    boss,
  );

  return {
    notifier,
    mails: server.mails,
    refused: server.refused,
    /** Every link mailed so far. They lead to the test's backend. */
    links: () => linksIn(server.mails),
    /** Queues and sends all that is due, and gives the mails that arrived, by address. */
    async pass() {
      const before = server.mails.length;
      await queueDigests(notifier);
      while (await sendQueued(notifier));
      return server.mails.slice(before).sort((a, b) => a.to.localeCompare(b.to));
    },
  };
}
