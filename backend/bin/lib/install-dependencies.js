import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsOf, npm, readFields } from './npm.js';
import { ROOT } from './places.js';
import { withProgress } from './progress.js';
import { withLock } from './with-lock.js';

const WANTED = join(ROOT, 'package-lock.json');
/** npm writes this record last, so an interrupted install leaves none. */
const INSTALLED = join(ROOT, 'node_modules/.package-lock.json');

/** Brings `node_modules` into line with the lock file, whoever installed it. */
export async function installDependencies() {
  if (areInstalled()) return;
  await withLock(join(ROOT, '.dependencies.lock'), async () => {
    if (areInstalled()) return;
    // `npm ci` starts from nothing; after a pull, only the difference needs fetching.
    const command = existsSync(INSTALLED) ? ['install', '--no-save'] : ['ci'];
    await withProgress('Installing dependencies', () => npm(ROOT, ...command, '--include=dev'));
  });
}

function areInstalled() {
  if (!existsSync(INSTALLED)) return false;
  const installed = fieldsOf(readFields(INSTALLED).packages);
  return Object.entries(fieldsOf(readFields(WANTED).packages)).every(([path, entry]) => {
    const { version, optional } = fieldsOf(entry);
    // Optional packages include those for other platforms.
    if (!path.includes('node_modules/') || (optional && !installed[path])) return true;
    return path in installed && fieldsOf(installed[path]).version === version;
  });
}
