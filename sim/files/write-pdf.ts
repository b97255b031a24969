import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { FONTS } from './fonts.ts';
import type { Paragraph } from './paragraph.ts';

export function drawPdf(draw: (pdf: PDFKit.PDFDocument) => void): Promise<Buffer> {
  // With a fixed date, the same content gives the same bytes.
  const info = { CreationDate: new Date(Date.UTC(2027, 0, 4)) };
  const pdf = new PDFDocument({ size: 'A4', font: FONTS.body, info });
  draw(pdf);
  pdf.end();
  return buffer(pdf);
}

export function writePdf(paragraphs: Paragraph[]): Promise<Buffer> {
  return drawPdf((pdf) => {
    for (const { text, heading, hidden } of paragraphs) {
      pdf
        .font(heading ? FONTS.heading : FONTS.body, 10.5)
        .fillColor(hidden ? 'white' : 'black')
        .text(text, { lineGap: 2, paragraphGap: 10 });
    }
  });
}
