import { z } from 'zod';
import { type Process, describeFaults, isBlank } from '../clients/index.ts';
import { type MailSource, type ReadMail, readMail } from '../documents/index.ts';
import type { Delivery } from '../ledger/index.ts';
import { type JsonObject, RelayError, digest, problem } from '../support/index.ts';

export interface IntakeItem {
  key?: unknown;
  input: Record<string, unknown>;
}

interface ReadInput {
  key: string;
  input: JsonObject;
  /** What could not be read, kept so that a person can open it. */
  original?: JsonObject;
  setAside?: Delivery['setAside'];
}

const MAX_KEY_LENGTH = 1000;
const keySchema = z
  .union([z.string(), z.int().transform(String)])
  .pipe(z.string().trim().normalize().min(1).max(MAX_KEY_LENGTH));

const sentMail = z.union([z.object({ raw: z.string() }), z.object({ parsed: z.looseObject({}) })]);

const NO_ANSWER_NEEDED = 'No model was called and nothing will be written.';
const AUTOMATIC = {
  auto_reply: problem('auto_reply', 'The mail is an automatic reply.', NO_ANSWER_NEEDED),
  bounce: problem('bounce', 'The mail is a delivery failure report.', NO_ANSWER_NEEDED),
};

/** Reduces an item to what its process declares. Whatever else came with it is not input. */
export async function readInput(process: Process, item: IntakeItem): Promise<ReadInput> {
  const values = { ...item.input };
  const mails: ReadMail[] = [];
  for (const { name, type } of process.input.list) {
    if (type !== 'mail' || isBlank(values[name])) continue;
    const source = mailSource(name, values[name]);
    try {
      const read = await readMail(source);
      values[name] = read.mail;
      mails.push(read);
    } catch (error) {
      // A trigger's item that cannot be read is the canvas's fault, and is not accepted.
      const isUnreadable = error instanceof RelayError && error.problem.code !== 'too_large';
      if (!isUnreadable || !('raw' in source)) throw error;
      return {
        key: keyOf(item, `sha256:${digest(source.raw)}`),
        input: {},
        original: { field: name, base64: Buffer.from(source.raw).toString('base64') },
        setAside: { reason: error.problem, attention: 'unreadable' },
      };
    }
  }

  const checked = process.input.check(values);
  if (!checked.ok) {
    const message = `In the input, ${describeFaults(checked.faults)}.`;
    throw new RelayError(
      'bad_input',
      message,
      'The item was not accepted. Correct it and send it again.',
    );
  }
  const [mail] = mails;
  const reason = mail && mail.kind !== 'message' ? AUTOMATIC[mail.kind] : undefined;
  return {
    key: keyOf(item, mail?.key),
    input: checked.values,
    setAside: reason && { reason, attention: null },
  };
}

function mailSource(field: string, value: unknown): MailSource {
  const sent = sentMail.safeParse(value).data;
  if (sent) return 'raw' in sent ? { raw: Buffer.from(sent.raw, 'base64') } : sent;
  const suggestion = 'Send the raw message, or the item of a mail trigger.';
  throw new RelayError('bad_input', `In the input, ${field} is not a mail.`, suggestion);
}

function keyOf(item: IntakeItem, mailKey: string | undefined): string {
  const key = keySchema.safeParse(isBlank(item.key) ? mailKey : item.key).data;
  if (key !== undefined) return key;
  throw new RelayError(
    'bad_key',
    `The item needs a key: a whole number, or text of at most ${MAX_KEY_LENGTH} characters.`,
    'Use what identifies it at its source, such as an application or order number.',
  );
}
