import { inflateSync } from 'node:zlib';
import { systemCodeOf } from '../../support/index.ts';
import { LIMITS, tooLarge } from '../limits.ts';
import { damaged } from '../refusals.ts';

/** Deflate cannot do better than this, so shorter streams need no look. */
const BEST_COMPRESSION = 1032;

/** Refuses quickly what pdf.js would misread, or would find too large only by reading it. */
export function checkBytes(bytes: Buffer): void {
  // pdf.js would salvage the earlier pages, or an earlier revision, as if they were the whole.
  const end = bytes.lastIndexOf('%%EOF');
  if (end === -1 || bytes.includes(' obj', end)) throw damaged('The PDF');

  let from = 0;
  for (let to; (to = bytes.indexOf('endstream', from)) !== -1; from = to + 'endstream'.length) {
    if ((to - from) * BEST_COMPRESSION > LIMITS.expandedBytes.most) {
      checkExpansion(bytes.subarray(from, to));
    }
  }
}

function checkExpansion(object: Buffer): void {
  const start = object.indexOf('\n', object.indexOf('stream')) + 1;
  // Pictures have a limit in pixels.
  if (object.subarray(0, start).includes('/Image')) return;
  try {
    inflateSync(object.subarray(start), { maxOutputLength: LIMITS.expandedBytes.most });
  } catch (error) {
    // Any other failure is a stream packed in another way, which the cap on memory covers.
    if (systemCodeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge('expandedBytes');
  }
}
