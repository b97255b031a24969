import { createTransport } from 'nodemailer';
import { RelayError, SECOND, type Settings, systemCodeOf } from '../support/index.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/i;
const TIMEOUT = 15 * SECOND;

export interface Mailer {
  send(mail: { to: string; subject: string; text: string }): Promise<void>;
}

/** Whether what is sent to this address stays on this machine, and so can do without TLS. */
export function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK.test(hostname);
}

/** Sends plain-text mail, or is undefined when no mail server is set. */
export function createMailer({
  smtpUrl,
  mailFrom,
}: Pick<Settings, 'smtpUrl' | 'mailFrom'>): Mailer | undefined {
  if (!smtpUrl) return undefined;
  if (!mailFrom) {
    throw new RelayError(
      'bad_settings',
      'A mail server is set, but no address to send from.',
      'Set RELAY_MAIL_FROM to the address that Relay’s mail comes from.',
    );
  }
  const transport = createTransport({
    url: smtpUrl,
    // A local relay's certificate is seldom for "localhost", so STARTTLS with it would only fail.
    ...(isLoopback(new URL(smtpUrl)) ? { ignoreTLS: true } : { requireTLS: true }),
    dnsTimeout: TIMEOUT,
    connectionTimeout: TIMEOUT,
    greetingTimeout: TIMEOUT,
    socketTimeout: TIMEOUT,
  });

  return {
    async send({ to, subject, text }) {
      try {
        await transport.sendMail({
          from: { name: 'Relay', address: mailFrom },
          to: { name: '', address: to },
          subject,
          text,
          // Asks out-of-office replies to stay away (RFC 3834).
          headers: { 'Auto-Submitted': 'auto-generated' },
        });
      } catch (error) {
        // The server's own words can quote the mail, so only the code is kept.
        throw new RelayError(
          'mail_not_sent',
          `The mail server did not take the mail (${systemCodeOf(error) ?? 'no answer'}).`,
          'Check RELAY_SMTP_URL, RELAY_MAIL_FROM and the recipient’s address. A server on another machine must offer TLS.',
        );
      }
    },
  };
}
