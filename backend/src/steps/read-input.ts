import { z } from 'zod';
import { type Process, checkerFor, describeFaults, isBlank } from '../clients/index.ts';
import type { Delivery, Origin } from '../ledger/index.ts';
import { type JsonObject, RelayError, problem } from '../support/index.ts';
import { type FieldReading, readFileField, readMailField } from './read-fields.ts';

export interface IntakeItem {
  key?: unknown;
  input: Record<string, unknown>;
}

export interface ReadInput {
  key: string;
  input: JsonObject;
  /** The input as it tells one item from another: a file is its bytes, whatever is read in them. */
  identity: JsonObject;
  /** What could not be read, kept so that a person can open it. */
  original?: JsonObject;
  setAside?: Delivery['setAside'];
  origin?: Origin;
  monitoring?: JsonObject;
  /** In a process about a person, the names of the fields that came and are not allowed. */
  dropped?: string[];
}

const MOST_DROPPED = 100;
const MAX_KEY_LENGTH = 1000;
const keySchema = z
  .union([z.string(), z.int().transform(String)])
  .pipe(z.string().trim().normalize().min(1).max(MAX_KEY_LENGTH));

const NO_ANSWER_NEEDED = 'No model was called and nothing will be written.';
const AUTOMATIC = {
  auto_reply: problem('auto_reply', 'The mail is an automatic reply.', NO_ANSWER_NEEDED),
  bounce: problem('bounce', 'The mail is a delivery failure report.', NO_ANSWER_NEEDED),
};

/** Reduces an item to what its process declares. Whatever else came with it is not input. */
export async function readInput(process: Process, item: IntakeItem): Promise<ReadInput> {
  const readings = new Map<string, FieldReading>();
  for (const field of process.input.list) {
    const sent = item.input[field.name];
    if (isBlank(sent)) continue;
    if (field.type === 'mail') readings.set(field.name, await readMailField(process, field, sent));
    if (field.type === 'file') readings.set(field.name, await readFileField(field, sent));
  }
  const partOfEach = (part: 'value' | 'identity') =>
    Object.fromEntries([...readings].map(([name, reading]) => [name, reading[part] ?? null]));
  const all = [...readings.values()];
  const [unreadable, ...others] = all.flatMap((reading) => reading.unreadable ?? []);

  // What can be read of an item that is set aside is kept too, so that a person knows whose it is.
  const check = unreadable
    ? checkerFor(process.input.list.filter(({ name }) => !readings.get(name)?.unreadable))
    : process.input.check;
  const checked = check({ ...item.input, ...partOfEach('value') });
  if (!checked.ok) {
    const message = `In the input, ${describeFaults(checked.faults)}.`;
    throw new RelayError(
      'bad_input',
      message,
      'The item was not accepted. Correct it and send it again.',
    );
  }

  const mail = all.find((reading) => reading.mail)?.mail;
  const read = {
    key: keyOf(item, (mail ?? all[0])?.key),
    input: { ...partOfEach('value'), ...checked.values },
    identity: { ...checked.values, ...partOfEach('identity') },
    ...whatIsNotInput(process, item),
  };
  if (unreadable) {
    const original = { ...unreadable.original, others: others.map((each) => each.original) };
    return { ...read, original, setAside: { reason: unreadable.reason, attention: 'unreadable' } };
  }
  const reason = mail && mail.kind !== 'ordinary' ? AUTOMATIC[mail.kind] : undefined;
  return { ...read, setAside: reason && { reason, attention: null } };
}

/** An answer to a monitoring question that does not fit counts as unknown, and stops nothing. */
function whatIsNotInput({ aboutPerson, input, monitoring }: Process, item: IntakeItem) {
  const known = new Set([...input.list, ...monitoring].map(({ name }) => name));
  const dropped = Object.keys(item.input).filter((name) => !known.has(name));
  const answers = monitoring.flatMap((field) => {
    const checked = checkerFor([field])(item.input);
    return checked.ok ? Object.entries(checked.values) : [];
  });
  return {
    ...(aboutPerson && {
      dropped: dropped.slice(0, MOST_DROPPED).map((name) => name.slice(0, 100)),
    }),
    ...(monitoring.length > 0 && { monitoring: Object.fromEntries(answers) }),
  };
}

function keyOf(item: IntakeItem, ownKey: string | undefined): string {
  const key = keySchema.safeParse(isBlank(item.key) ? ownKey : item.key).data;
  if (key !== undefined) return key;
  throw new RelayError(
    'bad_key',
    `The item needs a key: a whole number, or text of at most ${MAX_KEY_LENGTH} characters.`,
    'Use what identifies it at its source, such as an application or order number.',
  );
}
