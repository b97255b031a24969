import { posix } from 'node:path';
import { createCounter } from '../lists.ts';
import { WHITE } from '../look.ts';
import { noteMarks } from '../notes.ts';
import { assemble, join, paragraph, type OfficeText, type Passage } from '../passage.ts';
import { damaged, unsupported } from '../refusals.ts';
import type { Reading } from '../reading.ts';
import { byAttribute, child, children, find, type Element } from '../xml.ts';
import type { Archive } from '../zip.ts';
import { diagramText, isBehindText } from './inline-objects.ts';
import { readNumbering } from './numbering.ts';
import { readStory, type Context } from './read-story.ts';
import { isOn, numberOf, readStyles, valueOf } from './styles.ts';

const NEEDED = /^(?:styles|numbering|settings|header|footer|footnotes|endnotes|diagramData)$/;

/** Reads an Office Open XML package, transitional or strict. */
export async function readDocx(archive: Archive, reading: Reading): Promise<OfficeText> {
  const { document, parts } = await loadParts(archive);
  const part = (type: string) => [...parts.values()].find((one) => one.type === type)?.root;
  const body = child(document, 'w:body');
  if (!body) throw damaged();

  const styles = readStyles(part('styles'));
  const sections = find(body, 'w:sectPr');
  const roots = [document, ...[...parts.values()].map(({ root }) => root)];
  const paper = roots.some((root) => find(root, isBehindText).length)
    ? undefined
    : (child(document, 'w:background')?.attributes.color ?? WHITE);

  const noteKind = (kind: string, format: string) => {
    const settings = child(sections.at(-1), `w:${kind}Pr`);
    return {
      unread: byAttribute(children(part(`${kind}s`)), 'id'),
      nextMark: noteMarks(
        valueOf(settings, 'w:numFmt') ?? format,
        numberOf(settings, 'w:numStart'),
      ),
    };
  };
  const footnotes = noteKind('footnote', 'decimal');
  const endnotes = noteKind('endnote', 'lowerRoman');
  const cited: [mark: string, note: Element][] = [];

  const context: Context = {
    ...reading,
    styles,
    numbering: readNumbering(part('numbering'), styles),
    nextLabel: createCounter(),
    diagram: (id) => diagramText(parts.get(id)?.root),
    cite({ name, attributes }) {
      const kind = name === 'w:footnoteReference' ? footnotes : endnotes;
      const note = kind.unread.get(attributes.id);
      if (!note) return '';
      kind.unread.delete(attributes.id);
      const isTyped = /^(?:1|true|on)$/.test(attributes.customMarkFollows ?? '');
      const mark = isTyped ? '' : kind.nextMark();
      cited.push([mark, note]);
      return mark;
    },
  };
  // A list in a header or a note does not advance the body's.
  const readApart = (root: Element) =>
    readStory(root, { ...context, nextLabel: createCounter() }, paper);

  const shownOn: Record<string, boolean> = {
    default: true,
    first: sections.some((section) => isOn(child(section, 'w:titlePg'))),
    even: isOn(child(part('settings'), 'w:evenAndOddHeaders')),
  };
  function readMargins(name: string): Passage[] {
    const references = byAttribute(
      sections.flatMap((section) => children(section, name)),
      'r:id',
    );
    return [...references].flatMap(([id, { attributes }]) => {
      const root = parts.get(id)?.root;
      if (!root) throw damaged();
      const passage = readApart(root);
      if (shownOn[attributes.type ?? 'default']) return passage;
      reading.hidden.push(passage.text);
      return [];
    });
  }

  return assemble(
    'docx',
    {
      headers: readMargins('w:headerReference'),
      body: readStory(body, context, paper),
      notes: cited.map(([mark, note]) => join([paragraph(mark), readApart(note)], ' ')),
      footers: readMargins('w:footerReference'),
    },
    reading,
  );
}

async function loadParts(archive: Archive) {
  const main = (await relationsOf(archive, '')).find(({ type }) => type === 'officeDocument')?.path;
  if (main?.startsWith('xl/')) throw unsupported('an Excel spreadsheet');
  if (main?.startsWith('ppt/')) throw unsupported('a PowerPoint presentation');
  if (!main) throw unsupported('a package that holds no Word document');
  const document = await archive.xml(main);
  if (document?.name !== 'w:document') throw damaged();

  const parts = new Map<string | undefined, { type: string; root: Element }>();
  for (const { id, type, path } of await relationsOf(archive, main)) {
    if (!NEEDED.test(type)) continue;
    const root = await archive.xml(path);
    if (root) parts.set(id, { type, root });
    else if (type !== 'settings') throw damaged();
  }
  return { document, parts };
}

async function relationsOf(archive: Archive, source: string) {
  const { dir, base } = posix.parse(source);
  const list = await archive.xml(posix.join(dir, '_rels', `${base}.rels`));
  return children(list).map(({ attributes: { Id, Type = '', Target = '' } }) => ({
    id: Id,
    type: posix.basename(Type),
    path: posix.resolve('/', dir, Target).slice(1),
  }));
}
