import sharp from 'sharp';
import type { Document } from '../document.ts';
import { type Page, joinPages } from '../join-pages.ts';
import { checkLimit } from '../limits.ts';
import type { NeedsOcr } from '../readers/replies.ts';
import { damaged, illegible } from '../refusals.ts';
import type { Ocr } from './ocr.ts';
import { type GreyPicture, MOST_PIXELS } from './picture.ts';

// Its cache would keep one file's pixels while the next is read.
sharp.cache(false);

/** Reads the headers alone, so that an over-large picture is refused before it is decoded. */
export async function measureImage(bytes: Uint8Array): Promise<Required<NeedsOcr>> {
  const { format, pages = 1, width, height } = await headerOf(bytes, 0);
  // The other formats' pages are frames of an animation.
  const scannedPages = format === 'tiff' ? pages : 1;
  checkLimit('scannedPages', scannedPages);
  return { scannedPages, pixels: width * height * scannedPages };
}

export async function readImage(bytes: Uint8Array, ocr: Ocr): Promise<Document> {
  const { scannedPages } = await measureImage(bytes);
  const pages: Page[] = [];
  for (let page = 0; page < scannedPages; page++) {
    const { text, isIllegible } = await ocr.read(await decode(bytes, page));
    if (isIllegible && scannedPages > 1) throw illegible(page + 1);
    pages.push({ text, ocr: true, hidden: [] });
  }
  return joinPages('image', pages);
}

const open = (bytes: Uint8Array, page: number) =>
  sharp(bytes, { page, limitInputPixels: false, autoOrient: true, failOn: 'error' });

function refuseAsDamaged(): never {
  throw damaged('The picture');
}

async function headerOf(bytes: Uint8Array, page: number) {
  const header = await open(bytes, page).metadata().catch(refuseAsDamaged);
  checkLimit('pixels', header.width * header.height);
  return header;
}

async function decode(bytes: Uint8Array, page: number): Promise<GreyPicture> {
  const { width, height } = (await headerOf(bytes, page)).autoOrient;
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)));
  const { data, info } = await open(bytes, page)
    .resize(Math.ceil(width * scale))
    .flatten({ background: 'white' })
    .toColourspace('b-w')
    .raw()
    .toBuffer({ resolveWithObject: true })
    .catch(refuseAsDamaged);
  return { data, width: info.width, height: info.height };
}
