import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import Tesseract from 'tesseract.js';
import type { GreyPicture } from './picture.ts';

interface Recognised {
  /** Empty unless it can be relied on. */
  text: string;
  /** There seems to be writing, but it cannot be made out. */
  isIllegible: boolean;
}

export interface Ocr {
  read(picture: GreyPicture): Promise<Recognised>;
}

// Tesseract's confidence. Clean pages score about 90, a faded typescript 67, turned pages under 45.
const SURELY_UPRIGHT = 80;
const LEGIBLE = 55;
/** Fewer doubtful words than this are specks, or the texture of a photograph. */
const WORDS_IN_WRITING = 15;

const LANGUAGE_DATA = new URL('4.0.0_best_int', import.meta.resolve('@tesseract.js-data/eng'));

/** One engine for each file, so that nothing from an earlier file can change a text. */
export async function withOcr<Result>(work: (ocr: Ocr) => Promise<Result>): Promise<Result> {
  // The defaults download the language data and write it to disk.
  const engine = await Tesseract.createWorker('eng', Tesseract.OEM.LSTM_ONLY, {
    langPath: fileURLToPath(LANGUAGE_DATA),
    cacheMethod: 'none',
    errorHandler: () => undefined,
  });
  // The default mode reads straight across columns.
  await engine.setParameters({ tessedit_pageseg_mode: Tesseract.PSM.AUTO });
  // A stack of pages goes through the scanner one way up, so the last page's turn is tried first.
  let lastTurn = 0;

  async function readTurned({ data, width, height }: GreyPicture, turn: number) {
    const picture = sharp(data, { raw: { width, height, channels: 1 } }).rotate(turn);
    const png = await picture.toColourspace('b-w').png({ compressionLevel: 1 }).toBuffer();
    const { text, confidence } = (await engine.recognize(png)).data;
    const words = text.match(/[\p{L}\p{N}]{3,}/gu)?.length ?? 0;
    // An empty result can claim 95.
    return { turn, text, words, confidence: words > 0 ? confidence : 0 };
  }

  async function read(picture: GreyPicture): Promise<Recognised> {
    let best = await readTurned(picture, lastTurn);
    let mostWords = best.words;
    for (const turn of [0, 180, 90, 270].filter((each) => each !== lastTurn)) {
      if (best.confidence >= SURELY_UPRIGHT) break;
      const next = await readTurned(picture, turn);
      mostWords = Math.max(mostWords, next.words);
      if (next.confidence > best.confidence) best = next;
    }
    // A word or two found by chance must not stand for a page of writing.
    const isChance = best.words < Math.max(mostWords, WORDS_IN_WRITING) / 5;
    const isStray = isChance && (best.confidence < SURELY_UPRIGHT || mostWords >= WORDS_IN_WRITING);
    if (best.confidence < LEGIBLE || isStray) {
      return { text: '', isIllegible: mostWords >= WORDS_IN_WRITING };
    }
    lastTurn = best.turn;
    return { text: best.text, isIllegible: false };
  }

  return work({ read }).finally(() => engine.terminate());
}
