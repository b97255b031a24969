import { createFields, drawnFor } from '../fields.ts';
import type { NextLabel } from '../lists.ts';
import type { Look } from '../look.ts';
import { paragraph, type Passage } from '../passage.ts';
import type { Reading } from '../reading.ts';
import { cannotRead, checkEmbedded } from '../refusals.ts';
import { createStory } from '../story.ts';
import { child, children, find, textOf, type Element } from '../xml.ts';
import { formValue, mathText, noteDrawing } from './inline-objects.ts';
import type { Numbering } from './numbering.ts';
import { isOn, lookOf, nearest, numberOf, shaded, valueOf, type Styles } from './styles.ts';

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

const MOST_COLUMNS = 63;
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
    const { look } = place;
    if (SKIPPED.has(name)) return;
    switch (name) {
      case 'w:p': {
        visitParagraph(element, place);
        return;
      }
      case 'w:r': {
        const sets = context.styles.ofRun(child(element, 'w:rPr'), place.styles);
        visitChildren(element, { ...place, look: lookOf(sets, place.background) });
        return;
      }
      case 'w:t': {
        write(textOf(element), look);
        return;
      }
      case 'w:instrText':
        fields.swallows(textOf(element));
        return;
      case 'w:sym': {
        const character = String.fromCharCode(parseInt(attributes.char ?? '', 16));
        write(character, { ...look, font: attributes.font });
        return;
      }
      case 'w:fldChar':
        visitFieldMark(element, look);
        return;
      case 'w:fldSimple':
        if (!textOf(element).trim()) write(drawnFor(attributes.instr ?? ''), look);
        break;
      case 'w:footnoteReference':
      case 'w:endnoteReference':
        if (!look.vanished) write(context.cite(element), {});
        return;
      case 'w:tbl': {
        visitTable(element, place);
        return;
      }
      case 'w:tr': {
        visitRow(element, place);
        return;
      }
      case 'w:tc': {
        visitCell(element, place);
        return;
      }
      case 'w:txbxContent': {
        anchor(readStory(element, context), look);
        return;
      }
      case 'relIds': {
        anchor(paragraph(context.diagram(attributes['r:dm'])), look);
        return;
      }
      case 'v:textpath': {
        anchor(paragraph(attributes.string ?? ''), look);
        return;
      }
      case 'mc:AlternateContent': {
        // Each branch is the same content, for another version of Word.
        visitChildren(
          children(element).find((branch) => branch.children.length),
          place,
        );
        return;
      }
      case 'm:oMath': {
        write(mathText(element), look);
        return;
      }
      case 'wp:inline':
      case 'wp:anchor':
      case 'v:shape':
        noteDrawing(context, element);
        break;
      case 'OLEObject':
      case 'w:objectEmbed': {
        checkEmbedded(attributes.ProgID ?? attributes.progId ?? '');
        return;
      }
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

  function visitFieldMark(mark: Element, look: Look): void {
    if (mark.attributes.fldCharType === 'begin') {
      fields.begin();
      fields.holds(formValue(mark));
    } else if (mark.attributes.fldCharType === 'end') write(fields.end(), look);
    else fields.separate();
  }

  function visitRow(row: Element, place: Place): void {
    const properties = child(row, 'w:trPr');
    if (isRemoved(properties)) return;
    const gap = Math.min(numberOf(properties, 'w:gridBefore') ?? 0, MOST_COLUMNS);
    for (let column = 0; column < gap; column++) story.endCell(place.depth);
    visitChildren(row, place);
    story.endRow(place.depth);
  }

  function visitCell(cell: Element, place: Place): void {
    const properties = child(cell, 'w:tcPr');
    if (child(properties, 'w:cellDel')) return;
    visitChildren(cell, {
      ...place,
      background: shaded(child(properties, 'w:shd'), place.background),
    });
    story.endCell(place.depth);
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
    if (isEmpty && child(own, 'w:sectPr')) {
      story.endParagraph(place.depth);
      return;
    }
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
