import { createFields, drawnFor } from '../fields.ts';
import type { NextLabel } from '../lists.ts';
import type { Look } from '../look.ts';
import { paragraph, type Passage } from '../passage.ts';
import { cannotRead, checkEmbedded } from '../refusals.ts';
import { createStory, type Reading } from '../story.ts';
import { child, children, find, textOf, type Element } from '../xml.ts';
import { checkDrawing, formValue, mathText } from './inline-objects.ts';
import type { Numbering } from './numbering.ts';
import { isOn, lookOf, nearest, shaded, valueOf, type Styles } from './styles.ts';

export interface Context extends Reading {
  styles: Styles;
  numbering: Numbering;
  nextLabel: NextLabel;
  /** The mark of a note, which is read once something visible refers to it. */
  cite(reference: Element): string;
  diagram(id: string | undefined): string;
}

interface Place {
  depth: number;
  background: string | undefined;
  /** The paragraph's styles, nearest first. */
  styles: Element[];
  look: Look;
}

const REMOVED = ['w:del', 'w:moveFrom'];
const SKIPPED = new Set([...REMOVED, 'w:pPr', 'w:rPr', 'w:sdtPr', 'w:sectPr', 'w:rt']);
const CHARACTERS = new Map([
  ['w:tab', '\t'],
  ['w:ptab', '\t'],
  ['w:br', '\n'],
  ['w:cr', '\n'],
  ['w:noBreakHyphen', '-'],
]);

const isRemoved = (properties?: Element) => REMOVED.some((name) => child(properties, name));

/** Reads the body, a header, a note or a text box, with tracked changes accepted. */
export function readStory(root: Element, context: Context, background?: string): Passage {
  const story = createStory(context);
  const fields = createFields();

  function write(text: string, look: Look): void {
    if (!fields.swallows(text)) story.write(text, look);
  }

  function visitChildren(parent: Element | undefined, place: Place): void {
    for (const element of children(parent)) visit(element, place);
  }

  function visit(element: Element, place: Place): void {
    const { name, attributes } = element;
    const { look, depth } = place;
    if (SKIPPED.has(name)) return;
    switch (name) {
      case 'w:p':
        return visitParagraph(element, place);
      case 'w:r': {
        const sets = context.styles.ofRun(child(element, 'w:rPr'), place.styles);
        return visitChildren(element, { ...place, look: lookOf(sets, place.background) });
      }
      case 'w:t':
        return write(textOf(element), look);
      case 'w:instrText':
        return void fields.swallows(textOf(element));
      case 'w:sym': {
        const character = String.fromCharCode(parseInt(attributes.char ?? '', 16));
        return write(character, { ...look, font: attributes.font });
      }
      case 'w:fldChar':
        if (attributes.fldCharType === 'begin') {
          fields.begin();
          return fields.holds(formValue(element));
        }
        return attributes.fldCharType === 'end' ? write(fields.end(), look) : fields.separate();
      case 'w:fldSimple':
        if (!textOf(element).trim()) write(drawnFor(attributes.instr ?? ''), look);
        break;
      case 'w:footnoteReference':
      case 'w:endnoteReference':
        return look.vanished ? undefined : write(context.cite(element), {});
      case 'w:tbl':
        return visitTable(element, place);
      case 'w:tr':
        if (isRemoved(child(element, 'w:trPr'))) return;
        for (
          let gap = Math.min(Number(valueOf(child(element, 'w:trPr'), 'w:gridBefore')), 63);
          gap > 0;
          gap--
        ) {
          story.endCell(depth);
        }
        visitChildren(element, place);
        return story.endRow(depth);
      case 'w:tc': {
        const properties = child(element, 'w:tcPr');
        if (child(properties, 'w:cellDel')) return;
        visitChildren(element, {
          ...place,
          background: shaded(child(properties, 'w:shd'), place.background),
        });
        return story.endCell(depth);
      }
      case 'w:txbxContent':
        return anchor(readStory(element, context), look);
      case 'relIds':
        return anchor(paragraph(context.diagram(attributes['r:dm'])), look);
      case 'v:textpath':
        return anchor(paragraph(attributes.string ?? ''), look);
      case 'mc:AlternateContent':
        // Each branch is the same content, for another version of Word.
        return visitChildren(
          children(element).find((branch) => branch.children.length),
          place,
        );
      case 'm:oMath':
        return write(mathText(element), look);
      case 'wp:inline':
      case 'wp:anchor':
      case 'v:shape':
        checkDrawing(element);
        break;
      case 'OLEObject':
      case 'w:objectEmbed':
        return checkEmbedded(attributes.ProgID ?? attributes.progId ?? '');
      case 'w:altChunk':
      case 'w:subDoc':
        throw cannotRead(
          'content that Word imports only on opening it',
          'Open it in Word, and save it again as DOCX or PDF.',
        );
    }
    const character = CHARACTERS.get(name);
    if (character) write(character, look);
    else visitChildren(element, place);
  }

  function anchor(passage: Passage, look: Look): void {
    if (look.vanished) context.hidden.push(passage.text);
    else story.anchor(passage);
  }

  function visitParagraph(element: Element, place: Place): void {
    const own = child(element, 'w:pPr');
    const styles = context.styles.ofParagraph(own);
    const shading = nearest([own, ...styles.map((style) => child(style, 'w:pPr'))], 'w:shd');
    visitChildren(element, { ...place, styles, background: shaded(shading, place.background) });

    const mark = child(own, 'w:rPr');
    // With its mark deleted, a paragraph runs on into the next and takes that one's number.
    if (isRemoved(mark)) return;
    const isEmpty = !story.hasText();
    if (isEmpty && child(own, 'w:sectPr')) return story.endParagraph(place.depth);
    const { list, depth } = context.numbering(own, styles);
    // Word counts hidden paragraphs, and inserts empty ones itself to advance a list.
    const label = context.nextLabel(list, depth);
    const isHidden = isEmpty && isOn(nearest(context.styles.ofRun(mark, styles), 'w:vanish'));
    story.endParagraph(place.depth, isHidden ? '' : label);
  }

  function visitTable(element: Element, place: Place): void {
    if (story.hasText()) story.endParagraph(place.depth);
    const properties = child(element, 'w:tblPr');
    // A table's style shades cells by their position, as with white headings on a dark row.
    const isStyled = context.styles
      .chain(valueOf(properties, 'w:tblStyle'))
      .some((style) => find(style, 'w:shd').length);
    const background = isStyled ? undefined : shaded(child(properties, 'w:shd'), place.background);
    visitChildren(element, { ...place, depth: place.depth + 1, background });
  }

  visitChildren(root, { depth: 0, background, styles: [], look: {} });
  fields.checkClosed();
  return story.finish();
}
