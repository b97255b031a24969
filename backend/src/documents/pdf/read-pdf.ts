import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Document } from '../document.ts';
import { type Page, joinPages } from '../join-pages.ts';
import { checkLimit, createAllowance } from '../limits.ts';
import type { NeedsOcr } from '../readers/replies.ts';
import { illegible } from '../refusals.ts';
import type { Ocr } from '../scans/ocr.ts';
import { formValues } from './form-values.ts';
import { withPdf } from './open-pdf.ts';
import { pageText } from './page-text.ts';
import { isPlain, renderPage } from './render-page.ts';
import { type Survey, lettersOf, surveyPage } from './survey-page.ts';

/**
 * - `text`: the page's own text is all there is.
 * - `both`: a picture beside the text is large enough to hold more, so it alone goes to OCR.
 * - `scan`: the text is missing, nonsense or another program's OCR, so the whole page does.
 */
type Method = 'text' | 'both' | 'scan';

/** Logos and signatures cover less of a page than this. */
const LARGE_PICTURE = 0.06;
/** Less than this is a stamp, a page number or a header. */
const LETTERS_IN_A_BODY = 200;
/** Roughly, when text has been turned into curves. */
const COORDINATES_IN_A_LETTER = 100;
const UNMAPPED = /[\p{Co}\p{Cc}\ufffd]/gu;

/** The whole text if no page needs OCR, and otherwise how many do. */
export function readTextPdf(bytes: Uint8Array): Promise<Document | NeedsOcr> {
  return withPdf(bytes, async (pdf) => {
    let scannedPages = 0;
    const pages = await eachPage(pdf, async (page) => {
      const { method, own } = await examine(page);
      if (method !== 'text') checkLimit('scannedPages', ++scannedPages);
      return own;
    });
    return scannedPages > 0 ? { scannedPages } : joinPages('pdf', pages);
  });
}

export function readScannedPdf(bytes: Uint8Array, ocr: Ocr): Promise<Document> {
  return withPdf(bytes, async (pdf) =>
    joinPages('pdf', await eachPage(pdf, (page) => readWithOcr(page, ocr))),
  );
}

async function eachPage(pdf: PDFDocumentProxy, read: (page: PDFPageProxy) => Promise<Page>) {
  const spend = createAllowance();
  const pages: Page[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const [body, form] = [await read(page), await formValues(page)];
    const text = `${body.text}\n\n${form.text}`;
    const hidden = [...body.hidden, ...form.hidden];
    spend('characters', text.length + hidden.join('').length);
    pages.push({ text, ocr: body.ocr, hidden });
    page.cleanup();
  }
  return pages;
}

async function examine(page: PDFPageProxy) {
  const survey = await surveyPage(page);
  const own: Page = { ...(await pageText(page, survey)), ocr: false };
  return { own, survey, method: chooseMethod(survey, lettersOf(own.text)) };
}

function chooseMethod({ pictured, outlines, inked }: Survey, letters: string): Method {
  if ((letters.match(UNMAPPED)?.length ?? 0) > letters.length * 0.3) return 'scan';
  if (letters.length === 0) return pictured + outlines + inked > 0 ? 'scan' : 'text';
  if (pictured >= LARGE_PICTURE) return inked < letters.length / 2 ? 'scan' : 'both';
  return outlines / COORDINATES_IN_A_LETTER > Math.max(letters.length, LETTERS_IN_A_BODY)
    ? 'both'
    : 'text';
}

async function readWithOcr(page: PDFPageProxy, ocr: Ocr): Promise<Page> {
  const { method, own, survey } = await examine(page);
  if (method === 'text') return own;
  const picture = await renderPage(page, { dpi: 250, withText: method === 'scan' });
  if (isPlain(picture)) return method === 'scan' ? { ...own, text: '' } : own;

  const { text, isIllegible } = await ocr.read(picture);
  const hasBody = method === 'both' && survey.inked >= LETTERS_IN_A_BODY;
  if (isIllegible && !hasBody) throw illegible(page.pageNumber);
  // On a scan, text that leaves no mark is the earlier OCR, and hides nothing.
  if (method === 'scan') return { text, ocr: true, hidden: [] };
  // A picture that fills the page and gives no text may be handwriting, so a person should look.
  const isDoubtful = isIllegible || (!hasBody && survey.pictured > 0.5);
  return { ...own, text: `${own.text}\n\n${text}`, ocr: text !== '' || isDoubtful };
}
