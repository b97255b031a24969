import type { Look } from '../look.ts';
import { checkSize } from '../refusals.ts';
import { byAttribute, child, children, find, pointsOf, type Element } from '../xml.ts';

type Maybe = Element | undefined;

export function valueOf(parent: Maybe, name: string): string | undefined {
  return child(parent, name)?.attributes.val;
}

export function numberOf(parent: Maybe, name: string): number | undefined {
  const value = valueOf(parent, name);
  return value === undefined ? undefined : Number(value);
}

/** A switch is on when it is present, unless its value says otherwise. */
export function isOn(element: Maybe): boolean {
  return element !== undefined && !['0', 'false', 'off'].includes(element.attributes.val ?? '');
}

/** The first of the sets of properties, nearest first, to have this one. */
export function nearest(sets: Maybe[], name: string): Maybe {
  for (const set of sets) {
    const property = child(set, name);
    if (property) return property;
  }
  return undefined;
}

/** The colour behind text once this shading is laid over `under`. A pattern's is not known. */
export function shaded(shading: Maybe, under: string | undefined): string | undefined {
  const { val = 'clear', fill = 'auto', color } = shading?.attributes ?? {};
  if (val === 'nil') return under;
  if (val === 'clear') return fill === 'auto' ? under : fill;
  return val === 'solid' ? color : undefined;
}

export type Styles = ReturnType<typeof readStyles>;

export function readStyles(part: Maybe) {
  const all = children(part, 'w:style');
  const byId = byAttribute(all, 'styleId');
  const normal = all.findLast(
    ({ attributes }) =>
      attributes.type === 'paragraph' && /^(?:1|true|on)$/.test(attributes.default ?? ''),
  );
  const defaults = find(child(part, 'w:docDefaults'), 'w:rPr');

  /** A style, then those that it is based on. */
  function chain(id: string | undefined): Element[] {
    const styles = new Set<Element>();
    let style = byId.get(id);
    while (style && !styles.has(style)) {
      checkSize('depth', styles.add(style).size);
      style = byId.get(valueOf(style, 'w:basedOn'));
    }
    return [...styles];
  }

  return {
    chain,
    ofParagraph(properties: Maybe): Element[] {
      const id = valueOf(properties, 'w:pStyle');
      return chain(byId.has(id) ? id : normal?.attributes.styleId);
    },
    /** A run's own properties, then its style's, its paragraph's and the document's. */
    ofRun(own: Maybe, inherited: Element[]): Maybe[] {
      const styles = [...chain(valueOf(own, 'w:rStyle')), ...inherited];
      return [own, ...styles.map((style) => child(style, 'w:rPr')), ...defaults];
    },
  };
}

export function lookOf(sets: Maybe[], under: string | undefined): Look {
  const value = (name: string) => nearest(sets, name)?.attributes.val;
  const size = value('w:sz');
  const highlight = value('w:highlight') ?? 'none';
  const highlights: Record<string, string> = { white: 'ffffff', black: '000000' };
  return {
    vanished: isOn(nearest(sets, 'w:vanish')),
    points: pointsOf(size) ?? (Number(size) / 2 || undefined),
    colour: value('w:color'),
    background:
      highlight === 'none' ? shaded(nearest(sets, 'w:shd'), under) : highlights[highlight],
    font: nearest(sets, 'w:rFonts')?.attributes.ascii,
    struck: isOn(nearest(sets, 'w:strike')) || isOn(nearest(sets, 'w:dstrike')),
    raised: value('w:vertAlign') === 'superscript',
  };
}
