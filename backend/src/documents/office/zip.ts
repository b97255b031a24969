import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { checkSize, damaged, passwordProtected, type Meter } from './refusals.ts';
import { parseXml, type Element } from './xml.ts';

export interface Archive {
  has(name: string): boolean;
  bytes(name: string): Promise<Buffer | undefined>;
  xml(name: string): Promise<Element | undefined>;
}

function refuse(): never {
  throw damaged();
}

/** Expands only what is asked for. yauzl stops an entry that outgrows its declared size. */
export async function openZip(bytes: Buffer, meter: Meter): Promise<Archive> {
  const zip = await yauzl.fromBufferPromise(bytes).catch(refuse);
  checkSize('entries', zip.entryCount);
  const listed = await Array.fromAsync(zip.eachEntry()).catch(refuse);
  const entries = new Map(listed.map((entry) => [entry.fileName.toLowerCase(), entry]));
  // With two parts of one name, Relay and Word could each read a different one.
  if (entries.size < listed.length) throw damaged();

  async function read(name: string): Promise<Buffer | undefined> {
    const entry = entries.get(name.toLowerCase());
    if (!entry) return undefined;
    if (entry.isEncrypted()) throw passwordProtected();
    meter('expandedBytes', entry.uncompressedSize);
    const content = await zip.openReadStreamPromise(entry).then(buffer).catch(refuse);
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
