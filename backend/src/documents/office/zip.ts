import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { checkSize, damaged, passwordProtected, type Meter } from './refusals.ts';
import { parseXml, type Element } from './xml.ts';

export interface Archive {
  has(name: string): boolean;
  bytes(name: string): Promise<Buffer | undefined>;
  xml(name: string): Promise<Element | undefined>;
}

const fromBuffer = promisify<Buffer, Options, ZipFile>(yauzl.fromBuffer);

function refuse(): never {
  throw damaged();
}

/** Expands only what is asked for. yauzl stops an entry that outgrows its declared size. */
export async function openZip(bytes: Buffer, meter: Meter): Promise<Archive> {
  const zip = await fromBuffer(bytes, { lazyEntries: true }).catch(refuse);
  checkSize('entries', zip.entryCount);
  const listed = await listEntries(zip).catch(refuse);
  const entries = new Map(listed.map((entry) => [entry.fileName.toLowerCase(), entry]));
  // With two parts of one name, Relay and Word could each read a different one.
  if (entries.size < listed.length) throw damaged();
  const openStream = promisify<Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip));

  async function read(name: string): Promise<Buffer | undefined> {
    const entry = entries.get(name.toLowerCase());
    if (!entry) return undefined;
    if (entry.isEncrypted()) throw passwordProtected();
    meter('expandedBytes', entry.uncompressedSize);
    const content = await openStream(entry).then(buffer).catch(refuse);
    return crc32(content) === entry.crc32 ? content : refuse();
  }

  return {
    has: (name) => entries.has(name.toLowerCase()),
    bytes: read,
    async xml(name) {
      const content = await read(name);
      return content && parseXml(content, meter);
    },
  };
}

function listEntries(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on('entry', (entry: Entry) => {
      entries.push(entry);
      zip.readEntry();
    });
    zip.on('end', () => resolve(entries)).on('error', reject);
    zip.readEntry();
  });
}
