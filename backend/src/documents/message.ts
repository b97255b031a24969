import { addressParser } from 'postal-mime';
import { cleanLine } from './clean-text.ts';

export interface Mailbox {
  name: string;
  address: string;
}

export interface Attachment {
  name: string;
  mimeType: string;
  content: Uint8Array;
}

/** A mail as any format's parser hands it over: decoded, and not yet interpreted. */
export interface Message {
  /** By lower-case name. */
  headers: ReadonlyMap<string, string>;
  from: Mailbox;
  replyTo: Mailbox;
  subject: string;
  plain: string;
  html: string;
  attachments: Attachment[];
}

/** A repeated header keeps its first value. */
export function toHeaders(entries: [name: string, value: string][]): Message['headers'] {
  return new Map(entries.toReversed().map(([name, value]) => [name.toLowerCase(), value.trim()]));
}

export function firstMailbox(listed: Partial<Mailbox>[] = []): Mailbox {
  const index = Math.max(
    listed.findIndex(({ address }) => address),
    0,
  );
  // An unquoted "Doe, Jane <jane@doe.example>" parses as a name alone and then a mailbox.
  const names = listed.slice(0, index + 1).flatMap(({ name }) => name || []);
  return {
    name: cleanLine(names.join(', ')),
    address: cleanLine(listed[index]?.address ?? '').toLowerCase(),
  };
}

export function parseMailbox(header = ''): Mailbox {
  return firstMailbox(header ? addressParser(header, { flatten: true }) : []);
}
