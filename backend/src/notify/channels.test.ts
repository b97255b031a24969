import { expect, onTestFinished, test } from 'vitest';
import { startReceiver } from '../../test/support/listener.ts';
import { startMailServer } from '../../test/support/mail.ts';
import { createMailer, isLoopback } from './mailer.ts';
import { postToWebhook } from './webhook.ts';

const mailFrom = 'relay@operator.example';
const refusal = (code) => ({ problem: { code } });

test('there is no mailer without a server, and a server needs a sender', () => {
  expect(createMailer({ mailFrom })).toBeUndefined();
  expect(() => createMailer({ smtpUrl: 'smtp://127.0.0.1' })).toThrow('no address to send from');
});

test.each([
  ['smtp://localhost:25', true],
  ['smtp://127.0.0.1', true],
  ['smtp://[::1]:25', true],
  ['smtp://127.0.0.1.mail.example', false],
  ['smtp://localhost@mail.example', false],
])('whether %s may do without TLS', (address, expected) => {
  expect(isLoopback(new URL(address))).toBe(expected);
});

test('a mail goes to one address, after a login, and its subject adds no header', async () => {
  const server = await startMailServer({
    authOptional: false,
    allowInsecureAuth: true,
    onAuth: ({ password }, _session, done) => done(null, { user: password === 'p@ss' }),
  });
  onTestFinished(server.stop);
  const mailerWith = (password) =>
    createMailer({ smtpUrl: server.url.replace('//', `//relay:${password}@`), mailFrom });
  const mail = { to: 'ann@firm.example', subject: 'Zoë\r\nBcc: eve@a.example', text: 'Hello' };

  await expect(mailerWith('wrong').send(mail)).rejects.toThrow('(EAUTH)');
  await mailerWith('p%40ss').send(mail);
  expect(server.mails).toMatchObject([{ to: mail.to, subject: 'Zoë Bcc: eve@a.example' }]);
  expect(server.mails[0].headers.map(({ key }) => key)).not.toContain('bcc');
});

test('a webhook needs an address, and a redirect is a failure', async () => {
  await expect(postToWebhook('a token', 'Hello')).rejects.toMatchObject(refusal('bad_webhook'));
  const { url } = Object.assign(await startReceiver(), { status: 302 });
  await expect(postToWebhook(url, 'Hello')).rejects.toMatchObject(refusal('webhook_not_sent'));
});

test('a server that is not known to be on this machine gets nothing without TLS', async () => {
  const server = await startMailServer();
  onTestFinished(server.stop);
  // The same server, by a spelling of its address that does not count as loopback.
  const smtpUrl = server.url.replace('127.0.0.1', '[::ffff:7f00:1]');
  const mail = { to: 'ann@firm.example', subject: 'Hello', text: 'Hello' };
  // A machine without IPv6 cannot connect at all.
  await expect(createMailer({ smtpUrl, mailFrom }).send(mail)).rejects.toThrow(/ETLS|ESOCKET/);
  expect(server.mails).toEqual([]);
});
