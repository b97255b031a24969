import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

/** An SMTP server on loopback. It keeps what it accepts, and turns away addresses in `refused`. */
export async function startMailServer(options = {}) {
  const mails = [];
  const refused = new Set();
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo: ({ address }, _session, done) =>
      done(refused.has(address) ? new Error(`No room for ${address}`) : undefined),
    async onData(stream, { envelope }, done) {
      const { subject, text, headers } = await PostalMime.parse(await buffer(stream));
      const to = envelope.rcptTo.map(({ address }) => address).join();
      mails.push({ to, subject, text, headers });
      done();
    },
    ...options,
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `smtp://127.0.0.1:${server.server.address().port}`;
  return {
    url,
    mails,
    refused,
    env: { RELAY_SMTP_URL: url, RELAY_MAIL_FROM: 'relay@operator.example' },
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}

/** Every address in these mails or webhook messages. */
export const linksIn = (messages) =>
  messages.flatMap(({ text }) => text.match(/https?:\/\/\S+/g) ?? []);
