import type { MailKind } from './mail.ts';
import type { Message } from './message.ts';

const BOUNCE_SUBJECT =
  /^(?:undeliver(?:able|ed)|returned mail|failure notice|(?:mail )?delivery (?:status|fail|has failed|delayed)|unzustellbar|non remis)/i;
// The colon is what mail servers add. "Out of office furniture?" is an enquiry.
const AUTO_REPLY_SUBJECT =
  /^(?:automatic reply|auto[- ]?(?:reply|response)|out of (?:the )?office(?: auto[- ]?reply| reply)?|automatische antwort|réponse automatique|respuesta automática|risposta automatica|automatisch antwoord) ?:/i;
const AWAY_SUBJECT = /^(?:out of (?:the )?office|away from|on (?:annual )?leave|ooo)\b/i;

/**
 * Setting a customer aside costs more than reading a robot, so only a mark of an *answer* counts.
 * Web forms and lists send `Auto-Submitted: auto-generated`, `Precedence: bulk`,
 * `X-Auto-Response-Suppress` and empty return paths on behalf of real people.
 */
export function mailKind(message: Message): MailKind {
  // Bounces go first because many also call themselves auto-replied.
  if (isBounce(message)) return 'bounce';
  return isAutoReply(message) ? 'auto_reply' : 'ordinary';
}

function isBounce({ headers, from, subject }: Message): boolean {
  const fromServer =
    /^(?:postmaster@|microsoftexchange[0-9a-f]{32}@)/.test(from.address) ||
    headers.get('return-path') === '<>';
  return (
    /report-type="?(?:global-)?delivery-status/i.test(headers.get('content-type') ?? '') ||
    headers.has('x-failed-recipients') ||
    /^mailer-daemon(?:@|$)/i.test(from.address || from.name) ||
    (fromServer && BOUNCE_SUBJECT.test(subject))
  );
}

function isAutoReply({ headers, subject }: Message): boolean {
  const byMachine =
    /^auto-/i.test(headers.get('auto-submitted') ?? '') || headers.get('return-path') === '<>';
  return (
    (byMachine && AWAY_SUBJECT.test(subject)) ||
    /^auto-replied/i.test(headers.get('auto-submitted') ?? '') ||
    /^auto[_-]reply/i.test(headers.get('precedence') ?? '') ||
    /report-type="?disposition-notification/i.test(headers.get('content-type') ?? '') ||
    headers.has('x-autoreply') ||
    headers.has('x-autorespond') ||
    AUTO_REPLY_SUBJECT.test(subject)
  );
}
