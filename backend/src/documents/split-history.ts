const REPLY_SUBJECT = /^(?:\[[^\]]{0,40}\] ?){0,3}(?:re|aw|sv|antw) ?:/i;
const FORWARD_SUBJECT = /^(?:\[[^\]]{0,40}\] ?){0,3}(?:fwd?|wg|tr|rv) ?:/i;
const FORWARD_MARK = /^(?:> ?)?(?:-{2,20} ?forwarded message|begin forwarded message:)/i;
const ATTRIBUTION =
  /^(?:On|Le|Am|El|Il|Op) (?=.{0,40}\d).{0,250}(?:wrote|a écrit|escribió|ha scritto|(?:schrieb|schreef) .{1,120}) ?:$/;
const OUTLOOK_RULE = /^(?:-{2,20} ?original message ?-{2,20}|[_-]{10,})$/i;
const FROM_LINE = /^\*?(?:from|von|de|van) ?:/i;
const SENT_LINE = /^\*?(?:sent|date|gesendet|envoyé|enviado|verzonden) ?:/i;
const SUBJECT_LINE = /^\*?(?:subject|betreff|objet|asunto|onderwerp) ?:/i;
const POINTS_BELOW = /\b(?:below|in-?line|in (?:red|blue|green|bold|capitals|caps))\b/i;

export interface Thread {
  text: string;
  history: string;
}

/**
 * Tells new text from quoted history. Every line goes to one or the other, and a line in doubt is
 * new: history mistaken for text costs tokens, but text mistaken for history loses a request.
 */
export function splitHistory(body: string, subject: string): Thread {
  if (FORWARD_SUBJECT.test(subject)) return { text: body, history: '' };

  const lines = body.split('\n');
  const isReply = REPLY_SUBJECT.test(subject);
  const text: string[] = [];
  const history: string[] = [];
  // Outside a reply, "> 200 cm" is the writer's own.
  let quoting = isReply;

  for (let at = 0; at < lines.length;) {
    const line = lines[at] ?? '';
    if (FORWARD_MARK.test(line) && (history.length === 0 || !isQuoted(line))) {
      return join(text.concat(lines.slice(at)), history);
    }
    if (isReply && opensUnmarkedQuote(lines, at)) {
      // Nothing marks where such a quote ends, so answers typed into it cannot be picked out.
      const above = text.join('\n');
      return above.trim() === '' || POINTS_BELOW.test(above)
        ? join(text.concat(lines.slice(at)), history)
        : join(text, history.concat(lines.slice(at)));
    }
    const attribution = attributionLength(lines, at);
    quoting ||= attribution > 0;
    if (attribution > 0) history.push(...lines.slice(at, at + attribution));
    else if (quoting && isQuoted(line)) history.push(line);
    else text.push(line);
    at += attribution || 1;
  }
  return join(text, history);
}

function isQuoted(line = ''): boolean {
  // ">From" is an mbox escape, and ">2m" is a measurement.
  return /^>(?!From |=?[£$€]?\d)/.test(line);
}

/** How many lines "On Monday 4 January, Jo wrote:" takes up here, if a quote follows it. */
function attributionLength(lines: string[], at: number): number {
  const [first = '', second = ''] = lines.slice(at, at + 2);
  const wrapped = !ATTRIBUTION.test(second) && ATTRIBUTION.test(`${first} ${second}`);
  const length = ATTRIBUTION.test(first) ? 1 : wrapped ? 2 : 0;
  return length > 0 && isQuoted(lines[at + length] || lines[at + length + 1]) ? length : 0;
}

/** Outlook quotes with a block of headers, often under a rule, and no ">". */
function opensUnmarkedQuote(lines: string[], at: number): boolean {
  const ruled = OUTLOOK_RULE.test(lines[at] ?? '');
  if (!FROM_LINE.test((ruled ? lines[at + 1] || lines[at + 2] : lines[at]) ?? '')) return false;
  const block = lines.slice(at, at + 12);
  return [SENT_LINE, SUBJECT_LINE].every((header) => block.some((line) => header.test(line)));
}

function join(text: string[], history: string[]): Thread {
  const tidy = (lines: string[]) =>
    lines
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim();
  return { text: tidy(text), history: tidy(history) };
}
