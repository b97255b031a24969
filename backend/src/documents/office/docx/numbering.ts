import { LEVELS, type Level, type List } from '../lists.ts';
import { byAttribute, child, children, find, type Element } from '../xml.ts';
import { isOn, nearest, numberOf, valueOf, type Styles } from './styles.ts';

interface StyledList extends List {
  /** The paragraph style tied to each level. */
  styles: (string | undefined)[];
}

export type Numbering = ReturnType<typeof readNumbering>;

/** Finds the list and level of a paragraph from its own properties and its styles. */
export function readNumbering(part: Element | undefined, styles: Styles) {
  const instances = byAttribute(children(part, 'w:num'), 'numId');
  const definitions = byAttribute(children(part, 'w:abstractNum'), 'abstractNumId');
  const definitionOf = (id?: string) =>
    definitions.get(valueOf(instances.get(id), 'w:abstractNumId'));

  function readList(id: string | undefined, instance: Element): StyledList {
    const own = definitionOf(id);
    // A definition may only name a list style, whose own list has the levels.
    const [listStyle] = styles.chain(valueOf(own, 'w:numStyleLink'));
    const definition = definitionOf(find(listStyle, 'w:numId')[0]?.attributes.val) ?? own;
    const defined = byAttribute(children(definition, 'w:lvl'), 'ilvl');
    const overrides = byAttribute(children(instance, 'w:lvlOverride'), 'ilvl');
    const list: StyledList = {
      definition: definition?.attributes.abstractNumId ?? '',
      levels: [],
      restarts: new Map(),
      styles: [],
    };
    for (let depth = 0; depth < LEVELS; depth++) {
      const override = overrides.get(String(depth));
      const base = defined.get(String(depth));
      const level = child(override, 'w:lvl') ?? base;
      const restart = numberOf(override, 'w:startOverride');
      if (restart !== undefined) list.restarts.set(depth, restart);
      list.levels.push(level && readLevel([level, base]));
      list.styles.push(valueOf(level, 'w:pStyle'));
    }
    return list;
  }

  const lists = new Map([...instances].map(([id, instance]) => [id, readList(id, instance)]));

  return (own: Element | undefined, inherited: Element[]) => {
    const sets = [own, ...inherited.map((style) => child(style, 'w:pPr'))].map((set) =>
      child(set, 'w:numPr'),
    );
    const id = nearest(sets, 'w:numId')?.attributes.val;
    const list = id === '0' ? undefined : lists.get(id);
    const [styled = 0] = inherited.flatMap(({ attributes }, index) => {
      const tied = list?.styles.indexOf(attributes.styleId) ?? -1;
      return tied >= 0 ? tied : (numberOf(sets[index + 1], 'w:ilvl') ?? []);
    });
    return { list, depth: numberOf(sets[0], 'w:ilvl') ?? styled };
  };
}

function readLevel(sets: (Element | undefined)[]): Level {
  const [level] = sets;
  const look = child(level, 'w:rPr');
  // A newer format comes first, with a fallback for old versions of Word.
  const [format] = sets.flatMap((set) => find(set, 'w:numFmt'));
  return {
    start: Number(nearest(sets, 'w:start')?.attributes.val ?? 0),
    format: format?.attributes.format ?? format?.attributes.val ?? 'decimal',
    pattern: isOn(child(look, 'w:vanish'))
      ? ''
      : (nearest(sets, 'w:lvlText')?.attributes.val ?? ''),
    legal: isOn(child(level, 'w:isLgl')),
    restartedBy: numberOf(level, 'w:lvlRestart'),
    capitals: isOn(child(look, 'w:caps')),
  };
}
