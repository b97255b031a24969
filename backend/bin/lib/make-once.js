import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { withProgress } from './progress.js';
import { withLock } from './with-lock.js';

const STAMP = '.made-from';

/**
 * What the folder was made from, or undefined if it was never finished.
 * @param {string} folder
 */
export function madeFrom(folder) {
  const stamp = join(folder, STAMP);
  return existsSync(stamp) ? readFileSync(stamp, 'utf8') : undefined;
}

/**
 * Makes a folder unless it has already been made from the same source. The stamp is written last,
 * so interrupted work is done again, and of two processes one works while the other waits.
 *
 * @param {{ folder: string, source: string, doing: string }} target
 * @param {() => Promise<void>} make Must replace whatever is in the folder.
 */
export async function makeOnce({ folder, source, doing }, make) {
  if (madeFrom(folder) === source) return;
  await withLock(join(dirname(folder), `.${basename(folder)}.lock`), async () => {
    if (madeFrom(folder) === source) return;
    rmSync(join(folder, STAMP), { force: true });
    await withProgress(doing, make);
    writeFileSync(join(folder, STAMP), source);
  });
}

/** @param {string} path */
export function remove(path) {
  rmSync(path, { recursive: true, force: true });
}
