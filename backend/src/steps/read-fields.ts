import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Field, type Process, type Step, documentFieldsReadBy } from '../clients/index.ts';
import {
  type Document,
  type MailSource,
  type ReadFile,
  type ReadMail,
  checkLimit,
  cleanLine,
  readAttachments,
  readDocument,
  readMail,
} from '../documents/index.ts';
import { erasures } from '../ledger/index.ts';
import {
  HOUR,
  type Json,
  type JsonObject,
  type Problem,
  RelayError,
  digest,
} from '../support/index.ts';

/** A mail or a file from an item. */
export interface FieldReading {
  /** Absent if none of it could be read. */
  value?: Json;
  /** What two deliveries of it have in common. */
  identity: Json;
  key: string;
  mail?: ReadMail;
  unreadable?: { reason: Problem; original: JsonObject };
}

const bytes = z.string().transform((base64) => Buffer.from(base64, 'base64'));
const label = z
  .string()
  .default('')
  .transform((text) => cleanLine(text.slice(0, 255)));
const sentFile = z.object({ name: label, mimeType: label, content: bytes });
const sentMail = z.union([
  z.object({ raw: bytes }),
  z.object({ parsed: z.looseObject({}), attachments: z.array(sentFile).optional() }),
]);

export async function readFileField(field: Field, sent: unknown): Promise<FieldReading> {
  const { name, content } = sentFile.safeParse(sent).data ?? refuse(field, 'a binary field');
  checkLimit('bytes', content.byteLength);
  const key = `sha256:${digest(content)}`;
  const read = await recentFiles(key, () => readDocument(content)).catch(causeOf);
  if (!('code' in read)) return { key, identity: key, value: { name, ...read } };
  const original = { field: field.name, name, base64: content.toString('base64') };
  return { key, identity: key, unreadable: { reason: read, original } };
}

export async function readMailField(
  process: Process,
  field: Field,
  sent: unknown,
): Promise<FieldReading> {
  const source: MailSource =
    sentMail.safeParse(sent).data ?? refuse(field, 'the raw message, or a mail trigger’s item');
  // What is too large to keep is not accepted.
  if ('raw' in source) checkLimit('bytes', source.raw.byteLength);
  const whole = () =>
    'raw' in source ? Buffer.from(source.raw) : Buffer.from(JSON.stringify(sent));
  const setAside = (reason: Problem) => ({
    reason,
    original: {
      field: field.name,
      ...('parsed' in source && { name: 'trigger-item.json' }),
      base64: whole().toString('base64'),
    },
  });

  const read = await readMail(source).catch((error: unknown) => {
    const cause = causeOf(error);
    // An item that holds only part of a mail is the canvas's fault, and is not accepted.
    if ('parsed' in source && cause.code === 'unsupported_format') throw error;
    return cause;
  });
  if ('code' in read) {
    const key = `sha256:${digest(whole())}`;
    return { key, identity: null, unreadable: setAside(read) };
  }

  const reading = { key: read.key, identity: read.mail, value: read.mail, mail: read };
  const isRead = (step: Step) => documentFieldsReadBy(process, step).includes(field);
  if (!process.steps.values().some(isRead)) return reading;

  const files = read.files.map(({ name, mimeType, content }) => [name, mimeType, digest(content)]);
  const documents = await recentAttachments(digest(JSON.stringify(files)), () =>
    readAttachments(read.files),
  ).catch(causeOf);
  return 'code' in documents
    ? { ...reading, unreadable: setAside(documents) }
    : { ...reading, value: { ...read.mail, documents } };
}

function refuse({ name, type }: Field, wanted: string): never {
  throw new RelayError('bad_input', `In the input, ${name} is not a ${type}.`, `Send ${wanted}.`);
}

function causeOf(error: unknown): Problem {
  if (error instanceof RelayError) return error.problem;
  throw error;
}

/** A redelivery joins the read under way, or has its result, and pays for no second OCR. */
function rememberReads<Read extends object>() {
  const reads = new LRUCache<string, Read, () => Promise<Read>>({
    ttl: HOUR,
    ttlAutopurge: true,
    maxSize: 16_000_000,
    sizeCalculation: (read) => JSON.stringify(read).length + 100,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => context(),
  });
  // A file's digest does not say whose it is, so every finished read goes.
  erasures.on('erased', () => {
    for (const key of [...reads.keys()]) reads.delete(key);
  });
  return (key: string, read: () => Promise<Read>) => reads.forceFetch(key, { context: read });
}

const recentFiles = rememberReads<Document>();
const recentAttachments = rememberReads<ReadFile[]>();
