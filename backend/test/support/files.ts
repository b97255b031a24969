import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { GlobalFonts, SvgExportFlag, createCanvas } from '@napi-rs/canvas';
import { PDFDocument, rgb } from 'pdf-lib';
import sharp from 'sharp';

const font = 'pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf';
GlobalFonts.register(readFileSync(createRequire(import.meta.url).resolve(font)), 'Fixture');

export const TERMS = [
  '1. Fees. The customer shall pay four hundred pounds',
  'within thirty days of the date of each invoice.',
  '2. Notice. Either party may end this agreement',
  'by giving three months of notice in writing.',
];

/** A PNG of typed lines. */
export function scanOf(lines, { turn = 0, width = 1000, height = 400 } = {}) {
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { fillStyle: 'black', font: '32px Fixture' });
  lines.forEach((line, index) => pen.fillText(line, 40, 70 + index * 48));
  return sharp(canvas.toBuffer('image/png')).rotate(turn).png().toBuffer();
}

/** A page whose lines are curves, as design programs export them, under a typed header. */
export const outlined = (lines) => (page) => {
  page.drawText('Header', { x: 50, y: 800, size: 11 });
  lines.forEach((line, index) => {
    const canvas = createCanvas(600, 30, SvgExportFlag.ConvertTextToPaths);
    Object.assign(canvas.getContext('2d'), { font: '12px Fixture' }).fillText(line, 0, 15);
    for (const [, path] of String(canvas.getContent()).matchAll(/ d="([^"]+)"/g)) {
      page.drawSvgPath(path, { x: 50, y: 700 - index * 18, color: rgb(0, 0, 0) });
    }
  });
};

/** Each page is its lines of text, a PNG that fills it, or a function that draws it. */
export async function pdfOf(pages, options = {}) {
  const pdf = await PDFDocument.create();
  for (const content of pages) {
    if (Buffer.isBuffer(content)) {
      const picture = await pdf.embedPng(content);
      const { width, height } = picture.scale(72 / 200);
      pdf.addPage([width, height]).drawImage(picture, { width, height });
    } else if (Array.isArray(content)) {
      pdf.addPage().drawText(content.join('\n'), { x: 50, y: 780, size: 11, lineHeight: 14 });
    } else await content(pdf.addPage(), pdf);
  }
  return Buffer.from(await pdf.save(options));
}

export const sentFile = (content, name = 'terms.pdf') => ({
  name,
  content: Buffer.from(content).toString('base64'),
});

export function mailWith(id, attachments) {
  const parts = Object.entries(attachments).map(
    ([name, content]) =>
      `--part\r\nContent-Type: application/octet-stream; name="${name}"\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(content).toString('base64')}\r\n`,
  );
  return Buffer.from(
    `From: jo@customer.example\r\nSubject: Terms\r\nMessage-ID: <${id}@customer.example>\r\nContent-Type: multipart/mixed; boundary=part\r\n\r\n--part\r\n\r\nPlease see ${id}.\r\n${parts.join('')}--part--\r\n`,
  );
}

/** A client whose processes take a file, and a mail with its attachments. */
export function filingClient({ signOff = true, note = '{{ read.fee }}' } = {}) {
  const process = (name, input, reads) => `
process: ${name}
input: ${input}
steps:
  read:
    kind: ai
    prompt: prompts/read.md
    reads: [${reads}]
    usable_from: low
    output: { fee: { type: number } }
  ${signOff ? 'check: { kind: signoff, of: read, when: needs_person }' : ''}
  keep: { kind: write, target: shelf, body: { note: '${name === 'files' ? note : '{{ read.fee }}'}' } }
`;
  const files =
    '{ file: { type: file }, annex: { type: file, optional: true }, sender: { type: text, optional: true } }';
  return {
    'client.yaml': `
client: filing
name: Sample Filing
opt_out: [signoff_before_write]
providers:
  claude: { kind: anthropic, url: '\${SIMULATOR_URL}/anthropic', secret: model }
targets:
  shelf: { kind: canvas, fields: { note: { as: line } } }
`,
    'prompts/read.md': 'Find the fee.',
    'processes/files.yaml': process('files', files, 'input.file'),
    'processes/post.yaml': process(
      'post',
      '{ mail: { type: mail } }',
      'input.mail, input.mail.documents',
    ),
  };
}
