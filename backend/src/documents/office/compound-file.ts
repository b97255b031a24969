import { checkSize, damaged } from './refusals.ts';

/** A folder in a compound file, the container of .doc, .msg and encrypted Office files. */
export interface Storage {
  streams: Map<string, Buffer>;
  storages: Map<string, Storage>;
}

const HEADER_BYTES = 512;
const ENTRY_BYTES = 128;
const MINI_SECTOR_BYTES = 64;
const LEAST_FULL_STREAM = 4096;
const LAST_SECTOR = 0xfffffffa;
const STORAGE = 1;
const STREAM = 2;

/** Binary formats are read with Buffer's checked methods, so a bad offset is a RangeError. */
export function withinBounds<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof RangeError ? damaged() : error;
  }
}

export function slice(bytes: Buffer, start: number, length: number): Buffer {
  if (length < 0 || start + length > bytes.length) throw damaged();
  return bytes.subarray(start, start + length);
}

function numbers(bytes: Buffer): number[] {
  return Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readUInt32LE(index * 4));
}

/** Each sector is given out once, which rules out loops and keeps the work linear in the file. */
function sectorsOf(bytes: Buffer, size: number) {
  const used = new Set<number>();
  function take(sector: number): Buffer {
    if (used.has(sector) || sector * size >= bytes.length) throw damaged();
    used.add(sector);
    return bytes.subarray(sector * size, (sector + 1) * size);
  }
  function follow(table: Buffer, first: number, length = Infinity): Buffer {
    const parts: Buffer[] = [];
    for (
      let at = first;
      at <= LAST_SECTOR && parts.length * size < length;
      at = table.readUInt32LE(at * 4)
    ) {
      parts.push(take(at));
    }
    const whole = Buffer.concat(parts);
    return length === Infinity ? whole : slice(whole, 0, length);
  }
  return { take, follow };
}

/** Written here because a file that is cut short must be refused, and libraries read what is left. */
export function readCompoundFile(file: Buffer): Storage {
  const header = slice(file, 0, HEADER_BYTES);
  const size = 2 ** header.readUInt16LE(30);
  if (size !== 512 && size !== 4096) throw damaged();
  const sectors = sectorsOf(file.subarray(size), size);

  const tableSectors = numbers(header.subarray(76));
  let next = header.readUInt32LE(68);
  for (let left = header.readUInt32LE(72); left > 0; left--) {
    tableSectors.push(...numbers(sectors.take(next)));
    next = tableSectors.pop() ?? next;
  }
  const table = Buffer.concat(tableSectors.slice(0, header.readUInt32LE(44)).map(sectors.take));
  const directory = sectors.follow(table, header.readUInt32LE(48));
  checkSize('entries', directory.length / ENTRY_BYTES);

  const root = slice(directory, 0, ENTRY_BYTES);
  const miniTable = sectors.follow(table, header.readUInt32LE(60));
  const miniStream = sectors.follow(table, root.readUInt32LE(116), root.readUInt32LE(120));
  const miniSectors = sectorsOf(miniStream, MINI_SECTOR_BYTES);
  const entries = sectorsOf(directory, ENTRY_BYTES);

  function readStream(first: number, length: number): Buffer {
    return length < LEAST_FULL_STREAM
      ? miniSectors.follow(miniTable, first, length)
      : sectors.follow(table, first, length);
  }

  function readStorage(parent: Buffer, depth: number): Storage {
    checkSize('depth', depth);
    const storage: Storage = { streams: new Map(), storages: new Map() };
    const siblings = [parent.readUInt32LE(76)];
    for (const index of siblings) {
      if (index > LAST_SECTOR) continue;
      const entry = entries.take(index);
      siblings.push(entry.readUInt32LE(68), entry.readUInt32LE(72));
      const name = entry.toString('utf16le', 0, entry.readUInt16LE(64) - 2).toLowerCase();
      if (entry[66] === STORAGE) storage.storages.set(name, readStorage(entry, depth + 1));
      if (entry[66] === STREAM) {
        storage.streams.set(name, readStream(entry.readUInt32LE(116), entry.readUInt32LE(120)));
      }
    }
    return storage;
  }
  return readStorage(root, 0);
}

export function isOutlookItem({ streams }: Storage): boolean {
  return streams.has('__properties_version1.0');
}
