import { request } from 'undici';
import { RelayError, SECOND, systemCodeOf } from '../support/index.ts';
import { isLoopback } from './mailer.ts';

const TIMEOUT = 10 * SECOND;

/** Slack's three control characters are escaped. Mattermost reads a bare @all, so that is broken. */
export function asSlackText(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('@', '@\u200b');
}

/** The address is a secret, so no error quotes it. Redirects are not followed. */
export async function postToWebhook(address: string, text: string): Promise<void> {
  const url = URL.parse(address);
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && isLoopback(url))) {
    throw new RelayError(
      'bad_webhook',
      'The webhook’s secret is not an https address.',
      'Set it to the whole address of an incoming webhook, and restart the backend.',
    );
  }
  const reply = await request(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ text: asSlackText(text), mrkdwn: false, unfurl_links: false }),
    signal: AbortSignal.timeout(TIMEOUT),
  }).catch((error: unknown) => {
    throw notTaken(systemCodeOf(error) ?? 'no answer');
  });
  await reply.body.dump();
  if (reply.statusCode >= 300) throw notTaken(`HTTP ${reply.statusCode}`);
}

function notTaken(cause: string): RelayError {
  return new RelayError(
    'webhook_not_sent',
    `The webhook did not take the message (${cause}).`,
    'Check that the webhook still exists, and that its secret holds the whole address.',
  );
}
