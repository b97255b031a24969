import { LEVELS, patternFrom, type Level, type List } from '../lists.ts';
import { formatWithCode } from '../number-formats.ts';
import { checkSize } from '../refusals.ts';
import { cursor, type Cursor, type WordFile } from './tables.ts';

const ONE_LEVEL = 0x01;
const LEGAL = 0x04;
const LIMITS_RESTART = 0x08;
const OVERRIDES_START = 0x10;
const OVERRIDES_FORMAT = 0x20;

/** In the order in which paragraphs refer to them, from 1. */
export function readLists(file: WordFile): List[] {
  if (!file.table('lists').length || !file.table('listOverrides').length) return [];
  const stored = cursor(file.from('lists'));
  const definitions = new Map(
    Array.from({ length: stored.short() }, () => stored.take(28)).map((head) => [
      head.readUInt32LE(),
      Array.from({ length: head.readUInt8(26) & ONE_LEVEL ? 1 : LEVELS }, () => readLevel(stored)),
    ]),
  );

  const overrides = cursor(file.from('listOverrides'));
  const count = overrides.long();
  checkSize('paragraphs', count);
  return Array.from({ length: count }, () => overrides.take(16)).map((head) => {
    const id = head.readUInt32LE();
    const list: List = {
      definition: String(id),
      levels: [...(definitions.get(id) ?? [])],
      restarts: new Map(),
    };
    if (overrides.hasMore()) overrides.long();
    for (let left = head.readUInt8(12); left > 0; left--) {
      const start = overrides.long();
      const flags = overrides.long();
      const level = flags & OVERRIDES_FORMAT ? readLevel(overrides) : undefined;
      if (level) list.levels[flags & 0xf] = level;
      if (flags & OVERRIDES_START) list.restarts.set(flags & 0xf, level?.start ?? start);
    }
    return list;
  });
}

function readLevel(stored: Cursor): Level {
  const head = stored.take(28);
  stored.take(head.readUInt8(24) + head.readUInt8(25));
  return {
    start: head.readInt32LE(),
    format: formatWithCode(head.readUInt8(4)),
    pattern: patternFrom(stored.string()),
    legal: Boolean(head.readUInt8(5) & LEGAL),
    restartedBy: head.readUInt8(5) & LIMITS_RESTART ? head.readUInt8(26) : undefined,
  };
}
