import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { type Section, explanationOf } from './explanation.ts';
import { outlineOf } from './outline.ts';
import type { CaseRecord } from './record.ts';

// PDF's own fonts stop at Western European letters.
const fontFile = (name: string) =>
  createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`);
const FONTS = { plain: fontFile('DejaVuSans'), bold: fontFile('DejaVuSans-Bold') };

const MARGIN = 56;
/** `room` keeps a heading on the same page as what follows it. */
const STYLES = {
  title: { font: 'bold', size: 18, colour: '#111', above: 0, room: 0, tag: 'H1' },
  context: { font: 'plain', size: 10, colour: '#555', above: 2, room: 0, tag: 'P' },
  heading: { font: 'bold', size: 12, colour: '#111', above: 14, room: 70, tag: 'H2' },
  label: { font: 'bold', size: 9, colour: '#444', above: 6, room: 40, tag: 'H3' },
  paragraph: { font: 'plain', size: 9.5, colour: '#111', above: 5, room: 0, tag: 'P' },
  value: { font: 'plain', size: 9.5, colour: '#111', above: 0, room: 0, tag: 'P' },
} as const;

/** The explanation, on pages of its own so that it can be sent alone, and then the whole record. */
export function recordPdf(record: CaseRecord): Promise<Buffer> {
  const pdf = new PDFDocument({
    size: 'A4',
    margin: MARGIN,
    font: FONTS.plain,
    autoFirstPage: false,
    pdfVersion: '1.7',
    tagged: true,
    lang: 'en-GB',
    displayTitle: true,
    info: { Title: 'Record of a decision', Author: record.client },
  });
  const structure = pdf.struct('Document');
  pdf.addStructure(structure);

  function write(style: keyof typeof STYLES, text: string): void {
    const { font, size, colour, above, room, tag } = STYLES[style];
    if (pdf.y + room > pdf.page.maxY()) pdf.addPage();
    else pdf.y += above;
    pdf.font(FONTS[font]).fontSize(size).fillColor(colour);
    // The font has no glyph for a tab or a carriage return.
    const printable = text.replace(/\r\n?/g, '\n').replaceAll('\t', '  ');
    structure.add(pdf.struct(tag, {}, () => pdf.text(printable, { lineGap: 1.5 })));
  }

  function writePart(title: string, sections: Section[]): void {
    pdf.addPage();
    write('title', title);
    write('context', `${record.client} · ${record.reference ?? record.run}`);
    for (const { heading, paragraphs = [], facts = [] } of sections) {
      write('heading', heading);
      for (const paragraph of paragraphs) write('paragraph', paragraph);
      for (const [label, text] of facts) {
        write('label', label);
        write('value', text);
      }
    }
  }

  writePart('Your decision, explained', explanationOf(record));
  writePart('Record of the decision', outlineOf(record));
  structure.end();
  pdf.end();
  return buffer(pdf);
}
