import { createDeflate, deflateSync } from 'node:zlib';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { PDFHexString, PDFName, TextRenderingMode, rgb, setTextRenderingMode } from 'pdf-lib';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { TERMS, mailWith, outlined, pdfOf, scanOf } from '../../test/support/files.ts';
import { findClauses } from './find-clauses.ts';
import { readDocument } from './index.ts';
import { joinPages } from './join-pages.ts';
import { inReader } from './readers/pool.ts';
import { fileReply } from './readers/replies.ts';

const TEXT = TERMS.join('\n');
const WHITE = rgb(1, 1, 1);
const lines = (text) => text.replace(/\n+/g, '\n');
const pageTexts = ({ text, pages }) => pages.map(({ start, end }) => lines(text.slice(start, end)));
const refusal = (code, message = '') => ({
  problem: { code, message: expect.stringContaining(message) },
});

/** A page whose content is the given bytes, said to be compressed. */
const rawPage =
  (bytes, Filter = 'FlateDecode') =>
  (page, pdf) => {
    const stream = pdf.context.stream(bytes, { Filter });
    page.node.set(PDFName.of('Contents'), pdf.context.register(stream));
  };

describe('a PDF', () => {
  it('gives its text, pages and clauses', async () => {
    const read = await readDocument(await pdfOf([TERMS, () => {}, ['Schedule 1', 'Oak.']]));
    expect(read).toMatchObject({ format: 'pdf', ocr: false, hidden: [] });
    expect(pageTexts(read)).toEqual([TEXT, '', 'Schedule 1\nOak.']);
    expect(read.clauses).toEqual(
      ['1.', '2.', 'Schedule 1'].map((label) => ({ label, start: read.text.indexOf(label) })),
    );
  });

  it('gives what was typed into its form', async () => {
    const form = (page, pdf) => {
      const fee = pdf.getForm().createTextField('Fee');
      fee.setText('400');
      fee.addToPage(page);
      pdf.getForm().createCheckBox('Renews').addToPage(page, { y: 100 });
    };
    expect((await readDocument(await pdfOf([form]))).text).toBe('Fee: 400\nRenews: [ ]');
  });

  it('reports hidden text apart, and keeps white text that shows', async () => {
    const page = (page) => {
      const at = (y, more) => ({ x: 50, y, size: 12, ...more });
      page.drawRectangle({ x: 40, y: 740, width: 300, height: 30, color: rgb(0, 0, 0.4) });
      page.drawText('On a dark band', at(750, { color: WHITE }));
      page.drawText('White on white', at(700, { color: WHITE }));
      page.drawText('Plain', at(650));
      page.drawText('then quite unseen', at(650, { x: 80, color: WHITE }));
      page.drawText('Microscopic', at(600, { size: 0.5 }));
      page.drawText('Last', at(550));
      page.drawText('Transparent', at(500, { opacity: 0 }));
      page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
      page.drawText('Inkless', at(450));
    };
    const read = await readDocument(await pdfOf([page]));
    expect(lines(read.text)).toBe('On a dark band\nPlain\nLast');
    expect(read.hidden).toEqual([
      'White on white',
      'then quite unseen Microscopic',
      'Transparent Inkless',
    ]);
  });
});

describe('a scan', () => {
  it('is read page by page, and the same every time', async () => {
    const file = await pdfOf([TERMS, await scanOf(TERMS), await scanOf([])]);
    const read = await readDocument(file);
    expect(pageTexts(read)).toEqual([TEXT, TEXT, '']);
    expect(read.pages.map(({ ocr }) => ocr)).toEqual([false, true, false]);
    expect(read.clauses.map(({ label }) => label)).toEqual(['1.', '2.', '1.', '2.']);
    expect(await readDocument(file)).toEqual(read);
  });

  it.each([90, 180, 270])('is read when turned by %i degrees', async (turn) => {
    const read = await readDocument(await scanOf(TERMS, { turn }));
    expect([read.ocr, lines(read.text)]).toEqual([true, TEXT]);
  });

  it('is read on every page of a TIFF', async () => {
    const pages = [await scanOf(TERMS), await scanOf(TERMS.slice(2), { turn: 180 })];
    const tiff = await sharp(pages, { join: { animated: true } })
      .tiff()
      .toBuffer();
    expect(pageTexts(await readDocument(tiff))).toEqual([TEXT, TERMS.slice(2).join('\n')]);
  });

  it.each([
    ['beside typed text', TextRenderingMode.Fill, `Typed words\n${TEXT}`],
    ['in place of another program’s OCR', TextRenderingMode.Invisible, TEXT],
  ])('is read %s', async (_, mode, text) => {
    const page = async (page, pdf) => {
      const picture = await pdf.embedPng(await scanOf(TERMS));
      page.drawImage(picture, { x: 40, y: 400, width: 500, height: 200 });
      page.pushOperators(setTextRenderingMode(mode));
      page.drawText('Typed words', {
        x: 60,
        y: mode === TextRenderingMode.Fill ? 700 : 560,
        size: 12,
      });
    };
    const read = await readDocument(await pdfOf([page]));
    expect([read.ocr, lines(read.text), read.hidden]).toEqual([true, text, []]);
  });

  it('is read where text has been turned into curves, under a typed header', async () => {
    const read = await readDocument(await pdfOf([outlined(Array(3).fill(TERMS).flat())]));
    expect([read.ocr, lines(read.text)]).toEqual([true, `Header\n${TEXT}\n${TEXT}\n${TEXT}`]);
  });

  it('refuses the file when one page cannot be made out', async () => {
    const mirrored = await sharp(await scanOf(TERMS))
      .flop()
      .toBuffer();
    await expect(readDocument(await pdfOf([TERMS, mirrored]))).rejects.toMatchObject(
      refusal('incomplete', 'Page 2'),
    );
  });
});

describe('refusals', () => {
  const half = (bytes) => bytes.subarray(0, bytes.length / 2);
  const huge = { create: { width: 13_000, height: 13_000, channels: 3, background: 'white' } };
  const locked = (_, { context }) => {
    const key = context.obj({ Filter: 'Standard', V: 1, R: 2, P: -4 });
    for (const name of ['O', 'U']) key.set(PDFName.of(name), PDFHexString.of('ab'.repeat(32)));
    context.trailerInfo.Encrypt = context.register(key);
  };

  it.each([
    ['no_readable_text', 'an empty file', () => Buffer.alloc(0)],
    ['no_readable_text', 'a blank PDF', () => pdfOf([() => {}])],
    ['no_readable_text', 'a blank picture', () => scanOf([])],
    ['unsupported_format', 'a program', () => Buffer.from('\x7fELF\0\0\x01\x02\0\0\0\x03')],
    ['password_protected', 'a locked PDF', () => pdfOf([locked], { useObjectStreams: false })],
    ['incomplete', 'half a PDF', async () => half(await pdfOf([TERMS, TERMS]))],
    ['incomplete', 'half a picture', async () => half(await scanOf(TERMS))],
    ['incomplete', 'a spoilt page', () => pdfOf([TERMS, rawPage('not deflated')])],
    ['incomplete', 'a mail with attachments', () => mailWith('one', { 'terms.txt': TEXT })],
    ['too_large', 'over 50 MB', () => Buffer.alloc(50 * 2 ** 20 + 1, 'a')],
    ['too_large', 'too many pages', () => pdfOf(Array(2001).fill(() => {}))],
    [
      'too_large',
      'a swollen page',
      () => pdfOf([rawPage(deflateSync(Buffer.alloc(101 * 2 ** 20, ' ')))]),
    ],
    ['too_large', 'too many pixels', () => sharp(huge).png().toBuffer()],
  ])('%s for %s', async (code, _, build) => {
    await expect(readDocument(await build())).rejects.toMatchObject(refusal(code));
  });

  it('stops a file that swallows memory, and reads the next', async () => {
    const spaces = Readable.from(Array(80).fill(Buffer.alloc(2 ** 24, ' ')));
    const swollen = await buffer(spaces.pipe(createDeflate({ level: 1 })));
    const page = rawPage(swollen.toString('hex'), ['ASCIIHexDecode', 'FlateDecode']);
    await expect(readDocument(await pdfOf([page]))).rejects.toMatchObject(
      refusal('too_large', 'memory'),
    );
    expect((await readDocument(await pdfOf([TERMS]))).text).toBe(TEXT);
  });

  it('stops a file that runs out of time, and reads the next', async () => {
    const job = { task: 'file', given: await pdfOf(Array(500).fill(TERMS)), seconds: 0.001 };
    await expect(inReader(job, fileReply)).rejects.toMatchObject(refusal('too_large', 'seconds'));
    expect((await readDocument(await pdfOf([TERMS]))).text).toBe(TEXT);
  });
});

describe('positions', () => {
  it('does not take a wrapped sentence for a clause', () => {
    const text =
      '4.2 The fee is set by\nSection 9 of the Act, and is\n1.5 times this:\n(a) oak; or\n(b) ash.';
    expect(findClauses(text).map(({ label }) => label)).toEqual(['4.2', '(a)', '(b)']);
  });

  it('always point at their page or label', async () => {
    const unit = fc.constantFrom('1. A', '(b) ', '\n', '\r\n', ' ', '\u200b', '🪑', 'oak.');
    const property = fc.property(fc.array(fc.string({ unit })), (texts) => {
      const read = (each) =>
        joinPages(
          'pdf',
          each.map((text) => ({ text, ocr: false, hidden: [] })),
        );
      const { text, pages, clauses } = read(texts);
      expect(pages.map(({ start, end }) => text.slice(start, end))).toEqual(
        texts.map((each) => read([each]).text),
      );
      expect(clauses.filter(({ label, start }) => !text.startsWith(label, start))).toEqual([]);
    });
    await fc.assert(property, { seed: 4 });
  });
});
