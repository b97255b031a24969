import { SaxesParser } from 'saxes';
import { RelayError } from '../../support/index.ts';
import { checkSize, damaged, type Meter } from './refusals.ts';

export interface Element {
  /** With its namespace's usual prefix, whichever the file chose. */
  name: string;
  /** By local name, except for relationships such as `r:id`. */
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
}

// Each pattern covers both the transitional and the strict namespace.
const PREFIXES: [RegExp, string][] = [
  [/\/wordprocessingml\/(?:2006\/)?main$/, 'w'],
  [/\/officeDocument\/(?:2006\/)?relationships$/, 'r'],
  [/\/officeDocument\/(?:2006\/)?math$/, 'm'],
  [/\/drawingml\/(?:2006\/)?main$/, 'a'],
  [/\/drawingml\/(?:2006\/)?wordprocessingDrawing$/, 'wp'],
  [/\/markup-compatibility\/2006$/, 'mc'],
  [/^urn:schemas-microsoft-com:vml$/, 'v'],
  [/:opendocument:xmlns:drawing:/, 'draw'],
];
const OPEN_DOCUMENT = /^urn:oasis:names:tc:opendocument:xmlns:([a-z]+)/;
const LESS_THAN = 0x3c;

function prefixOf(uri: string): string {
  const prefix = PREFIXES.find(([known]) => known.test(uri))?.[1] ?? OPEN_DOCUMENT.exec(uri)?.[1];
  return prefix ? `${prefix}:` : '';
}

/** Entities that a file declares are never expanded: using one is an error. */
export function parseXml(bytes: Uint8Array, meter: Meter): Element {
  for (let at = bytes.indexOf(LESS_THAN); at !== -1; at = bytes.indexOf(LESS_THAN, at + 1)) {
    meter('tags', 1);
  }
  const top: Element = { name: '', attributes: {}, children: [] };
  const open = [top];
  const prefixes = new Map<string, string>();
  const prefix = (uri: string) =>
    prefixes.get(uri) ?? prefixes.set(uri, prefixOf(uri)).get(uri) ?? '';
  const addText = (text: string) => open.at(-1)?.children.push(text);

  let paragraphs = 0;

  const parser = new SaxesParser({ xmlns: true, position: false });
  parser.on('opentag', (tag) => {
    const element: Element = { name: prefix(tag.uri) + tag.local, attributes: {}, children: [] };
    for (const { uri, local, value } of Object.values(tag.attributes)) {
      element.attributes[prefix(uri) === 'r:' ? `r:${local}` : local] = value;
    }
    open.at(-1)?.children.push(element);
    checkSize('depth', open.push(element));
    if (tag.local === 'p') checkSize('paragraphs', ++paragraphs);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  try {
    const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
    parser.write(new TextDecoder(encoding, { fatal: true }).decode(bytes)).close();
  } catch (error) {
    throw error instanceof RelayError ? error : damaged();
  }
  return children(top)[0] ?? top;
}

export function children(parent: Element | undefined, name?: string): Element[] {
  return (parent?.children ?? []).filter(
    (node): node is Element => typeof node !== 'string' && (!name || node.name === name),
  );
}

export function child(parent: Element | undefined, name: string): Element | undefined {
  return parent?.children.find(
    (node): node is Element => typeof node !== 'string' && node.name === name,
  );
}

/** The outermost elements under `parent` that match. */
export function find(
  parent: Element | undefined,
  match: string | ((element: Element) => boolean),
  found: Element[] = [],
): Element[] {
  for (const node of parent?.children ?? []) {
    if (typeof node === 'string') continue;
    if (typeof match === 'string' ? node.name === match : match(node)) found.push(node);
    else find(node, match, found);
  }
  return found;
}

export function textOf(node: Element | string): string {
  return typeof node === 'string' ? node : node.children.map(textOf).join('');
}

export function byAttribute(elements: Element[], name: string): Map<string | undefined, Element> {
  const named = elements.filter(({ attributes }) => attributes[name] !== undefined);
  return new Map(named.map((element) => [element.attributes[name], element]));
}

const POINTS: Record<string, number> = {
  pt: 1,
  in: 72,
  cm: 72 / 2.54,
  mm: 72 / 25.4,
  pc: 12,
  px: 0.75,
};

/** A length with a unit, such as "2.5cm". */
export function pointsOf(length = ''): number | undefined {
  const unit = POINTS[length.slice(-2)];
  return unit && parseFloat(length) * unit;
}
