import type { Storage } from '../compound-file.ts';
import { WHITE } from '../look.ts';
import { noteMarks } from '../notes.ts';
import { assemble, join, paragraph, type OfficeText, type Passage } from '../passage.ts';
import type { Reading } from '../reading.ts';
import { readFontNames } from './inline-objects.ts';
import { readLists } from './numbering.ts';
import { readProperties, SPRM } from './properties.ts';
import { readStory, type Context } from './read-story.ts';
import { cursor, openWordFile, spansOf, type Span, type WordFile } from './tables.ts';
import { readText } from './text.ts';

/** In the order in which their characters are stored. */
const STORIES = [
  'body',
  'footnotes',
  'headers',
  'macros',
  'comments',
  'endnotes',
  'textBoxes',
  'headerTextBoxes',
] as const;
const NOTE_SEPARATORS = 6;
const MARGINS = [
  'even header',
  'odd header',
  'even footer',
  'odd footer',
  'first header',
  'first footer',
];

/** Reads the binary format of Word 97 to 2003. */
export function readDoc(main: Buffer, storage: Storage, reading: Reading): OfficeText {
  const file = openWordFile(main, storage);
  const text = readText(file);
  const lengths = STORIES.map((_, index) => main.readUInt32LE(0x4c + index * 4));
  const startOf = (story: (typeof STORIES)[number]) =>
    lengths.slice(0, STORIES.indexOf(story)).reduce((sum, length) => sum + length, 0);
  /** The last span of each such table is a dummy. */
  const partsOf = (
    story: Exclude<(typeof STORIES)[number], 'body' | 'macros' | 'comments'>,
    size = 0,
  ) =>
    spansOf(file.table(story), size)
      .slice(0, -1)
      .map(({ start, end, record }) => ({
        start: start + startOf(story),
        end: end + startOf(story),
        record,
      }));

  const notes = new Map(
    (['footnote', 'endnote'] as const).flatMap((kind) => {
      const spans = partsOf(`${kind}s`);
      const nextMark = noteMarks(kind === 'footnote' ? 'decimal' : 'lowerRoman');
      return spansOf(file.table(`${kind}References`), 2).map(
        ({ start, record }, index) =>
          [
            start,
            { span: spans[index], nextMark: record.readUInt16LE() ? nextMark : () => '' },
          ] as const,
      );
    }),
  );
  const cited: [mark: string, note: Span][] = [];
  const sections = spansOf(file.table('sections'), 12);
  const paper =
    file.table('shapes').length || file.table('headerShapes').length ? undefined : WHITE;
  const context: Context = {
    ...reading,
    file,
    text,
    lists: readLists(file),
    fonts: readFontNames(file),
    sectionEnds: new Set(sections.map(({ end }) => end)),
    cite(position) {
      const note = notes.get(position);
      if (!note?.span) return '';
      notes.delete(position);
      const mark = note.nextMark();
      cited.push([mark, note.span]);
      return mark;
    },
  };

  function readTextBoxes(
    boxes: 'textBoxes' | 'headerTextBoxes',
    shapes: Buffer,
    base: number,
  ): Passage[] {
    const removed = new Set(
      spansOf(shapes, 26).flatMap(({ start, record }) => {
        const { properties } = text.runAt(base + start);
        return properties.get(SPRM.deleted) || properties.get(SPRM.vanished)
          ? record.readUInt32LE()
          : [];
      }),
    );
    return partsOf(boxes, 22)
      .filter(({ record }) => !record.readUInt16LE(8) && !removed.has(record.readUInt32LE(14)))
      .map((span) => readStory(span, context));
  }

  const shownOn: Record<string, boolean> = {
    odd: true,
    even: Boolean((file.table('settings')[0] ?? 0) & 1),
    first: sections.some(({ record }) => hasTitlePage(file, record.readInt32LE(2))),
  };
  const readMargins = (wanted: string) =>
    partsOf('headers')
      .slice(NOTE_SEPARATORS)
      .flatMap((span, index) => {
        const [page = '', margin] = MARGINS[index % MARGINS.length]?.split(' ') ?? [];
        if (margin !== wanted) return [];
        const passage = readStory(span, context, paper);
        if (shownOn[page]) return passage;
        reading.hidden.push(passage.text);
        return [];
      });

  return assemble(
    'doc',
    {
      headers: [
        ...readMargins('header'),
        ...readTextBoxes('headerTextBoxes', file.table('headerShapes'), startOf('headers')),
      ],
      body: join([
        readStory({ start: 0, end: startOf('footnotes') }, context, paper),
        ...readTextBoxes('textBoxes', file.table('shapes'), 0),
      ]),
      notes: cited.map(([mark, note]) =>
        join([paragraph(mark), readStory(note, context, paper)], ' '),
      ),
      footers: readMargins('footer'),
    },
    reading,
  );
}

function hasTitlePage({ main }: WordFile, offset: number): boolean {
  if (offset < 0) return false;
  const stored = cursor(main, offset);
  return Boolean(readProperties(stored.take(stored.short())).get(SPRM.titlePage));
}
