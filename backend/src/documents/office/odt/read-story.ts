import type { Look } from '../look.ts';
import { join, paragraph, type Passage } from '../passage.ts';
import { notePicture, type Reading } from '../reading.ts';
import { cannotRead, checkEmbedded, checkSize } from '../refusals.ts';
import { createStory } from '../story.ts';
import { checkBox } from '../symbols.ts';
import { child, children, find, pointsOf, textOf, type Element } from '../xml.ts';
import { createNumbering, type ListPlace } from './numbering.ts';
import type { Styles } from './styles.ts';

export interface Context extends Reading {
  styles: Styles;
  notes: Passage[];
  /** Ids of tracked deletions. Most keep their text apart, and some leave it in place. */
  deletions: Set<string | undefined>;
  controls: Map<string | undefined, Element>;
  /** The media type of each embedded object. */
  objects: Map<string | undefined, Element>;
}

interface Place {
  depth: number;
  look: Look;
  list?: ListPlace;
  inParagraph?: boolean;
}

const SKIPPED =
  /^(?:text:(?:tracked-changes|number|ruby-text|.*-source|.*-decls|script)|office:(?:annotation|forms|binary-data)|svg:.*)$/;

/** Reads the body, a header, a note or a text box, with tracked changes accepted. */
export function readStory(
  root: Element | undefined,
  context: Context,
  background?: string,
): Passage {
  const { styles } = context;
  const story = createStory(context);
  const numbering = createNumbering(styles);
  const deleting = new Set<string | undefined>();

  function write(text: string, look: Look): void {
    if (!deleting.size) story.write(text, look);
  }

  function visitChildren(parent: Element | undefined, place: Place): void {
    for (const node of parent?.children ?? []) {
      if (typeof node !== 'string') visit(node, place);
      else if (place.inParagraph) write(node.replace(/[ \t\r\n]+/g, ' '), place.look);
    }
  }

  function visit(element: Element, place: Place): void {
    const { name, attributes } = element;
    const { look, depth } = place;
    const styled = (family: string) => ({
      ...place,
      look: styles.lookOf(family, attributes['style-name'], look),
    });
    const hiddenIf = (isHidden: boolean) => ({
      ...place,
      look: { ...look, vanished: look.vanished || isHidden },
    });
    if (SKIPPED.test(name)) return;
    switch (name) {
      case 'text:p':
      case 'text:h': {
        visitParagraph(element, styled('paragraph'));
        return;
      }
      case 'text:span': {
        visitChildren(element, styled('text'));
        return;
      }
      case 'text:s': {
        write(' ', look);
        return;
      }
      case 'text:tab': {
        write('\t', look);
        return;
      }
      case 'text:line-break': {
        write('\n', look);
        return;
      }
      case 'text:change-start':
        if (context.deletions.has(attributes['change-id'])) deleting.add(attributes['change-id']);
        return;
      case 'text:change-end':
        deleting.delete(attributes['change-id']);
        return;
      case 'text:section': {
        visitChildren(
          element,
          hiddenIf(attributes.display === 'none' || attributes['is-hidden'] === 'true'),
        );
        return;
      }
      case 'text:hidden-text': {
        visitChildren(element, hiddenIf(attributes['is-hidden'] === 'true'));
        return;
      }
      case 'text:list': {
        visitChildren(element, { ...place, list: numbering.enter(element, place.list) });
        return;
      }
      case 'text:list-item': {
        const item = { unnumbered: true, start: attributes['start-value'] };
        const style = attributes['style-override'] ?? place.list?.style;
        visitChildren(element, {
          ...place,
          list: place.list && { ...place.list, style, item },
        });
        return;
      }
      case 'text:numbered-paragraph':
        throw cannotRead('clause numbers outside any list', 'Save it as DOCX or PDF.');
      case 'text:note':
        if (!deleting.size && !look.vanished) visitNote(element);
        return;
      case 'table:table': {
        visitChildren(element, { ...styled('table'), depth: depth + 1, list: undefined });
        return;
      }
      case 'table:table-row':
        visitChildren(element, styled('table-row'));
        {
          story.endRow(depth);
          return;
        }
      case 'table:table-cell':
        for (let left = Number(attributes['number-columns-repeated'] ?? 1); left > 0; left--) {
          context.meter('tags', find(element, ({ children }) => !children.length).length + 1);
          visitChildren(element, styled('table-cell'));
          story.endCell(depth);
        }
        return;
      case 'table:covered-table-cell':
        return;
      case 'draw:control': {
        write(controlValue(context.controls.get(attributes.control)), look);
        return;
      }
      case 'fieldmark': {
        write(fieldValue(element), look);
        return;
      }
    }
    if (!name.startsWith('draw:') || name === 'draw:a') visitChildren(element, place);
    else if (!deleting.size && !look.vanished) visitDrawing(element);
  }

  function visitParagraph(element: Element, place: Place): void {
    const isHidden = children(element, 'text:hidden-paragraph').some(
      ({ attributes }) => attributes['is-hidden'] === 'true',
    );
    const look = { ...place.look, vanished: place.look.vanished || isHidden };
    visitChildren(element, { depth: place.depth, look, inParagraph: true });
    if (deleting.size) return;
    const label = numbering.labelOf(element, place.list);
    story.endParagraph(place.depth, look.vanished && !story.hasText() ? '' : label);
  }

  function visitNote(note: Element): void {
    const mark = `[${find(note, 'text:note-citation').map(textOf).join('')}]`;
    checkSize('labelCharacters', mark.length);
    write(mark, {});
    context.notes.push(
      join([paragraph(mark), readStory(child(note, 'text:note-body'), context, background)], ' '),
    );
  }

  function visitDrawing(drawing: Element): void {
    const { width, height } = drawing.attributes;
    const object = child(drawing, 'draw:object')?.attributes.href?.replace(/^\.\//, '');
    if (object) checkEmbedded(context.objects.get(`${object}/`)?.attributes['media-type'] ?? '');
    if (child(drawing, 'draw:object-ole')) checkEmbedded('Package');
    if (child(drawing, 'draw:image')) {
      const points = [width, height].map((side) => pointsOf(side) ?? 0);
      notePicture(context, points, styles.isBehindText(drawing.attributes['style-name']));
    }
    story.anchor(readStory(drawing, context));
  }

  visitChildren(root, { depth: 0, look: { background } });
  return story.finish();
}

function controlValue(control: Element | undefined): string {
  if (!control) return '';
  const { name, attributes } = control;
  if (name === 'form:checkbox' || name === 'form:radio') {
    const ticked =
      attributes['current-state'] === 'checked' || attributes['current-selected'] === 'true';
    return `${checkBox(ticked)} ${attributes.label ?? ''}`;
  }
  const chosen = children(control).find(
    (option) => option.attributes['current-selected'] === 'true',
  );
  return chosen?.attributes.label ?? attributes['current-value'] ?? attributes.label ?? '';
}

/** LibreOffice's form of Word's check boxes and drop-down lists. */
function fieldValue(field: Element): string {
  const values = (name: string) =>
    children(field).flatMap(({ attributes }) =>
      attributes.name === name ? (attributes.value ?? '') : [],
    );
  if (field.attributes.type?.endsWith('FORMCHECKBOX'))
    return checkBox(values('Checkbox_Checked')[0] === 'true');
  return values('Dropdown_ListEntry')[Number(values('Dropdown_Selected')[0] ?? 0)] ?? '';
}
