import { fileURLToPath } from 'node:url';
import { type PDFDocumentProxy, getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { z } from 'zod';
import { RelayError } from '../../support/index.ts';
import { asBuffer } from '../detect.ts';
import { LIMITS, checkLimit, tooLarge } from '../limits.ts';
import { damaged } from '../refusals.ts';
import { checkBytes } from './check-bytes.ts';

const folder = (name: string) =>
  fileURLToPath(new URL(`${name}/`, import.meta.resolve('pdfjs-dist/package.json')));

const OPTIONS = {
  // Without its decoders, a fax-coded scan renders as a blank page.
  wasmUrl: folder('wasm'),
  standardFontDataUrl: folder('standard_fonts'),
  cMapUrl: folder('cmaps'),
  iccUrl: folder('iccs'),
  useSystemFonts: false,
  maxImageSize: LIMITS.pixels.most,
};

// pdf.js carries on past content that it cannot decode, and says so only on the console. Its
// `stopAtErrors` misses these, and refuses files whose only fault is a colour or a font.
const CONTENT_LOST =
  /Invalid stream|Unable to decode image|ignoring (?:XObject|sub-stream|errors during|the rest of the image)/;
const IMAGE_DROPPED = /Image exceeded maximum allowed size/;

const onlyInAcrobat = z.union([
  z.object({ IsCollectionPresent: z.literal(true) }),
  z.object({ IsXFAPresent: z.literal(true), IsAcroFormPresent: z.literal(false) }),
]);

/** Gives `read` the open file, and refuses its result if any content was lost on the way. */
export async function withPdf<Result>(
  bytes: Uint8Array,
  read: (pdf: PDFDocumentProxy) => Promise<Result>,
): Promise<Result> {
  checkBytes(asBuffer(bytes));
  let loss: RelayError | undefined;
  // A reader process has one job at a time, and nobody reads its console.
  console.warn = (warning: unknown) => {
    if (CONTENT_LOST.test(String(warning))) loss ??= damaged('The PDF');
    if (IMAGE_DROPPED.test(String(warning))) loss ??= tooLarge('pixels');
  };

  const loading = getDocument({ ...OPTIONS, data: new Uint8Array(bytes) });
  try {
    const pdf = await loading.promise;
    checkLimit('pages', pdf.numPages);
    if (onlyInAcrobat.safeParse((await pdf.getMetadata()).info).success) throw needsAcrobat();
    const result = await read(pdf);
    if (loss) throw loss;
    return result;
  } catch (error) {
    if (error instanceof RelayError) throw error;
    throw error instanceof Error && error.name === 'PasswordException'
      ? needsPassword()
      : damaged('The PDF');
  } finally {
    await loading.destroy();
  }
}

function needsPassword(): RelayError {
  const suggestion = 'Ask the sender for a copy without one.';
  return new RelayError('password_protected', 'The PDF needs a password.', suggestion);
}

function needsAcrobat(): RelayError {
  return new RelayError(
    'incomplete',
    'The PDF is a portfolio or an XFA form, whose content is not on its pages.',
    'Open it in Adobe Reader and print it to an ordinary PDF.',
  );
}
