import { WHITE } from '../look.ts';
import { assemble, type OfficeText } from '../passage.ts';
import { damaged, passwordProtected, unsupported } from '../refusals.ts';
import type { Reading } from '../reading.ts';
import { byAttribute, child, children, find, type Element } from '../xml.ts';
import type { Archive } from '../zip.ts';
import { readStory, type Context } from './read-story.ts';
import { readStyles, type Styles } from './styles.ts';

const OTHERS = Object.entries({
  spreadsheet: 'an OpenDocument spreadsheet',
  presentation: 'an OpenDocument presentation',
  graphics: 'an OpenDocument drawing',
});

export async function readOdt(archive: Archive, reading: Reading): Promise<OfficeText> {
  const type = String(await archive.bytes('mimetype'));
  const other = OTHERS.find(([kind]) => type.includes(`.${kind}`));
  if (other) throw unsupported(other[1]);
  const manifest = await archive.xml('META-INF/manifest.xml');
  if (find(manifest, 'manifest:encryption-data').length) throw passwordProtected();
  const content = await archive.xml('content.xml');
  if (!content) throw damaged();
  const body = child(child(content, 'office:body'), 'office:text');
  if (!body) throw unsupported('an OpenOffice file with no OpenDocument text in it');

  const sheet = await archive.xml('styles.xml');
  const stylesOf = (part?: Element) =>
    readStyles([child(sheet, 'office:styles'), child(part, 'office:automatic-styles')]);
  const deletions = [content, sheet]
    .flatMap((part) => find(part, 'text:changed-region'))
    .filter((region) => child(region, 'text:deletion'));
  const context: Context = {
    ...reading,
    styles: stylesOf(content),
    notes: [],
    deletions: new Set(deletions.map(({ attributes }) => attributes.id)),
    controls: byAttribute(
      find(child(body, 'office:forms'), ({ attributes }) => 'id' in attributes),
      'id',
    ),
    objects: byAttribute(children(manifest), 'full-path'),
  };
  const paper = [content, sheet].some((part) => find(part, mayLieBehindText).length)
    ? undefined
    : WHITE;
  const pages = usedPages(body, sheet, context.styles);
  const marginContext = { ...context, styles: stylesOf(sheet) };
  const readMargins = (kind: string) =>
    pages
      .flatMap((page) => children(page))
      .filter(({ name, attributes }) => name.includes(kind) && attributes.display !== 'false')
      .map((margin) => readStory(margin, marginContext, paper));

  return assemble(
    'odt',
    {
      headers: readMargins('header'),
      body: readStory(body, context, paper),
      notes: context.notes,
      footers: readMargins('footer'),
    },
    reading,
  );
}

function mayLieBehindText({ name, attributes }: Element): boolean {
  const isFilled = /^#(?!ffffff)/i.test(attributes['background-color'] ?? '');
  return (
    /^draw:/.test(name) ||
    (/^style:(?:page-layout|section|header-footer)-properties$/.test(name) && isFilled)
  );
}

/** A template's unused page styles keep their headers. */
function usedPages(body: Element, sheet: Element | undefined, styles: Styles): Element[] {
  const pages = byAttribute(find(sheet, 'style:master-page'), 'name');
  const named = find(body, ({ name }) => name === 'text:p' || name === 'text:h').map(
    ({ attributes }) => pages.get(styles.inherited(attributes['style-name'], 'master-page-name')),
  );
  const used = new Set([
    named[0] ?? pages.get('Standard') ?? pages.values().next().value,
    ...named,
  ]);
  for (const page of used) used.add(pages.get(page?.attributes['next-style-name']));
  return [...used].filter((page) => page !== undefined);
}
