import { createCounter, type Level } from '../lists.ts';
import { byAttribute, children, type Element } from '../xml.ts';
import type { Styles } from './styles.ts';

const FORMATS = new Map(
  Object.entries({
    '': 'none',
    1: 'decimal',
    i: 'lowerRoman',
    I: 'upperRoman',
    a: 'lowerColumn',
    A: 'upperColumn',
    '01, 02, 03, ...': 'decimalZero',
    '1st, 2nd, 3rd, ...': 'ordinal',
    'One, Two, Three, ...': 'cardinalText',
    'First, Second, Third, ...': 'ordinalText',
  }),
);

export interface ListPlace {
  /** Lists that continue one another share it. */
  count: string;
  style: string | undefined;
  depth: number;
  /** Until its first paragraph has taken the number. */
  item?: { unnumbered: boolean; start?: string };
}

export function createNumbering(styles: Styles) {
  const nextLabel = createCounter();
  const levels = new Map<Element | undefined, (Level | undefined)[]>();
  const countsById = new Map<string | undefined, string>();
  const countsByStyle = new Map<string | undefined, string>();
  let lists = 0;

  function label(style: Element | undefined, count: string, depth: number, start?: string): string {
    if (!levels.has(style)) levels.set(style, readLevels(style));
    const restarts = new Map(start ? [[depth, Number(start)]] : []);
    return nextLabel({ definition: count, levels: levels.get(style) ?? [], restarts }, depth);
  }

  return {
    enter({ attributes }: Element, outer: ListPlace | undefined): ListPlace {
      const style = attributes['style-name'] ?? outer?.style;
      if (outer) return { count: outer.count, style, depth: outer.depth + 1 };
      const continued =
        attributes['continue-numbering'] === 'true' ? countsByStyle.get(style) : undefined;
      const count = countsById.get(attributes['continue-list']) ?? continued ?? String(lists++);
      if (attributes.id) countsById.set(attributes.id, count);
      countsByStyle.set(style, count);
      return { count, style, depth: 0 };
    },

    labelOf({ name, attributes }: Element, list: ListPlace | undefined): string {
      const named = list?.style ?? styles.inherited(attributes['style-name'], 'list-style-name');
      const style = styles.lists.get(named);
      if (list) {
        if (!list.item?.unnumbered) return '';
        list.item.unnumbered = false;
        const count = style && style === styles.outline ? 'outline' : list.count;
        return label(style, count, list.depth, list.item.start);
      }
      if (name !== 'text:h' || attributes['is-list-header'] === 'true') return '';
      if (named !== undefined && style !== styles.outline) return '';
      const start =
        attributes['restart-numbering'] === 'true' ? (attributes['start-value'] ?? '1') : undefined;
      return label(styles.outline, 'outline', Number(attributes['outline-level'] ?? 1) - 1, start);
    },
  };
}

function readLevels(style: Element | undefined): (Level | undefined)[] {
  const defined = byAttribute(children(style), 'level');
  return Array.from({ length: 10 }, (_, depth) => {
    const level = defined.get(String(depth + 1));
    if (!level) return undefined;
    if (/-(?:bullet|image)$/.test(level.name)) return { start: 1, format: 'bullet', pattern: '•' };
    const { attributes } = level;
    const format = FORMATS.get(attributes['num-format'] ?? '') ?? attributes['num-format'] ?? '';
    const shown = Array.from({ length: depth + 1 }, (_, above) => above + 1)
      .slice(-Number(attributes['display-levels'] ?? 1))
      .filter((number) => defined.get(String(number))?.attributes['num-format'])
      .map((number) => `%${number}`);
    return {
      start: Number(attributes['start-value'] ?? 1),
      format:
        attributes['num-letter-sync'] === 'true' ? format.replace('Column', 'Letter') : format,
      pattern:
        attributes['num-list-format']?.replace(/%(\d+)%/g, '%$1') ??
        `${attributes['num-prefix'] ?? ''}${format === 'none' ? '' : shown.join('.')}${attributes['num-suffix'] ?? ''}`,
      legal: attributes['is-legal'] === 'true',
    };
  });
}
