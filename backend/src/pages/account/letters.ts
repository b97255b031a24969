import { LINK_LASTS, type Person } from '../../access/index.ts';
import type { Client } from '../../clients/index.ts';
import { createMailer } from '../../notify/index.ts';
import type { Settings } from '../../support/index.ts';
import { passwordLink, publicAddress } from './links.ts';

export type Letters = ReturnType<typeof createLetters>;

/** The mail about accounts. There is none without a mail server and an address to link to. */
export function createLetters(settings: Settings) {
  const mailer = settings.publicUrl && createMailer(settings);
  if (!mailer) return undefined;
  const send = (person: Person, subject: string, ...paragraphs: string[]) =>
    mailer.send({ to: person.email, subject, text: `${paragraphs.join('\n\n')}\n` });

  return {
    invitation: (person: Person, { policy }: Client, token: string | undefined) =>
      send(
        person,
        `Your access to ${policy.name} in Relay`,
        `You have been given access to the work of ${policy.name} in Relay.`,
        token
          ? `Choose a password with this link. It works once, within ${LINK_LASTS.invitation}.`
          : 'Sign in with the password that you already have.',
        token ? passwordLink(settings, token) : publicAddress(settings, '/sign-in'),
      ),
    reset: (person: Person, token: string) =>
      send(
        person,
        'Choose a new password for Relay',
        `Choose a new password with this link. It works once, within ${LINK_LASTS.reset}.`,
        passwordLink(settings, token),
        'If you did not ask for this, ignore it. Your password has not changed.',
      ),
  };
}
