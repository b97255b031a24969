import { readFileSync } from 'node:fs';
import { runQuietly } from './children.js';

/**
 * Runs npm on exactly this folder. Nothing Relay uses needs an install script, and some that
 * would run need a compiler. The other flags undo what a calling `npm run -s` hands down.
 *
 * @param {string} folder
 * @param {string[]} args
 */
export function npm(folder, ...args) {
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  return runQuietly(['npm', ...args, ...flags, `--prefix=${folder}`], { cwd: folder });
}

/**
 * Reads a manifest or a lock file.
 * @param {string} file
 */
export function readFields(file) {
  return fieldsOf(JSON.parse(readFileSync(file, 'utf8')));
}

/**
 * @param {unknown} value
 * @returns {Record<string, unknown>}
 */
export function fieldsOf(value) {
  return typeof value === 'object' ? { ...value } : {};
}
