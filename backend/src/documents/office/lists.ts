import { formatNumber } from './number-formats.ts';
import { BULLET } from './passage.ts';
import { checkSize } from './refusals.ts';

export interface Level {
  start: number;
  format: string;
  /** "%1.%2" stands for the numbers of the first two levels. */
  pattern: string;
  /** Shows every level in digits: 2.1 under Article II. */
  legal?: boolean;
  /** Only the first so many levels restart this one. By default, all those above it do. */
  restartedBy?: number;
  capitals?: boolean;
}

export interface List {
  /** Lists made from one definition share a count. */
  definition: string;
  levels: (Level | undefined)[];
  /** By level. Each applies once, when this list first reaches that level. */
  restarts: Map<number, number>;
}

export const LEVELS = 9;

export type NextLabel = (list: List | undefined, depth: number) => string;

/** Counts numbered paragraphs as Word does. */
export function createCounter(): NextLabel {
  const counts = new Map<string, (number | undefined)[]>();
  const reached = new Map<List, Set<number>>();

  return (list, depth) => {
    const level = list?.levels[depth];
    if (!list || !level) return '';
    const values = counts.get(list.definition) ?? [];
    counts.set(list.definition, values);
    const seen = reached.get(list) ?? new Set();
    reached.set(list, seen);

    for (let at = 0; at <= depth; at++) {
      const restart = list.restarts.get(at);
      const value = values[at];
      // A level that was skipped counts as used: after an opening 1.1 comes 2.
      if (value === undefined || (at === depth && restart !== undefined && !seen.has(at))) {
        values[at] = restart ?? list.levels[at]?.start ?? 1;
        seen.add(at);
      } else if (at === depth) values[at] = value + 1;
    }
    for (let at = depth + 1; at < values.length; at++) {
      if (depth < (list.levels[at]?.restartedBy ?? at)) values[at] = undefined;
    }
    return labelOf(list, level, values);
  };
}

function labelOf({ levels }: List, level: Level, values: (number | undefined)[]): string {
  if (level.format === 'bullet') return level.pattern.trim() && BULLET;
  checkSize('labelCharacters', level.pattern.length);
  const label = level.pattern.replace(/%([1-9])/g, (_, digit: string) => {
    const at = Number(digit) - 1;
    const { format = 'decimal', start = 1 } = levels[at] ?? {};
    const inDigits = level.legal && format !== 'decimalZero' && format !== 'none';
    return formatNumber(values[at] ?? start, inDigits ? 'decimal' : format);
  });
  return level.capitals ? label.toUpperCase() : label;
}

/** .doc and RTF write a level's place in a pattern as a character from 0 to 8. */
export function patternFrom(stored: string): string {
  return stored.replace(/\p{Cc}/gu, (control) => {
    const depth = control.charCodeAt(0);
    return depth < LEVELS ? `%${depth + 1}` : ' ';
  });
}
