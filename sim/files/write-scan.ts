import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { FONTS } from './fonts.ts';
import type { Paragraph } from './paragraph.ts';
import { drawPdf } from './write-pdf.ts';

/** A4 at 200 dots an inch. */
const PAGE = { width: 1654, height: 2339, margin: 170, line: 40 };

GlobalFonts.registerFromPath(FONTS.body, 'body');
GlobalFonts.registerFromPath(FONTS.heading, 'heading');

function wrap(text: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1) ?? ''} ${word}`;
    if (lines.length > 0 && fits(longer)) lines.splice(-1, 1, longer);
    else lines.push(word);
  }
  return lines;
}

/** One page as a scanner gives it: a picture of off-white paper, slightly askew, with no text layer. */
export async function writeScan(paragraphs: Paragraph[]): Promise<Buffer> {
  const canvas = createCanvas(PAGE.width, PAGE.height);
  const paper = canvas.getContext('2d');
  paper.fillStyle = '#f7f6f2';
  paper.fillRect(0, 0, PAGE.width, PAGE.height);
  paper.fillStyle = '#1c1c1c';
  paper.rotate(0.002);

  const fits = (line: string) => paper.measureText(line).width <= PAGE.width - 2 * PAGE.margin;
  let top = PAGE.margin;
  for (const { text, heading } of paragraphs) {
    paper.font = `29px ${heading ? 'heading' : 'body'}`;
    for (const line of wrap(text, fits)) {
      paper.fillText(line, PAGE.margin, top);
      top += PAGE.line;
    }
    top += PAGE.line / 2;
  }
  if (top > PAGE.height) throw new Error('A scan is one page. Give it less text.');

  const picture = await canvas.encode('jpeg', 80);
  return drawPdf((pdf) => pdf.image(picture, 0, 0, { width: pdf.page.width }));
}
