import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from './digest.js';
import { makeOnce, remove } from './make-once.js';
import { npm } from './npm.js';
import { ROOT } from './places.js';

/** @typedef {'n8n' | 'node' | 'postgres'} Runtime A folder of backend/runtime, with its lock. */

/** @param {Runtime} name */
const definitionOf = (name) => join(ROOT, 'backend/runtime', name);

/**
 * Named after the lock, so checkouts that pin different versions can share a cache.
 * @param {string} cache
 * @param {Runtime} name
 */
export function runtimeFolder(cache, name) {
  const lock = readFileSync(join(definitionOf(name), 'package-lock.json'));
  return join(cache, `${name}-${digest(lock)}`);
}

/**
 * @param {Runtime} name
 * @param {string} folder
 * @param {string} doing
 * @param {() => Promise<void>} [finish]
 */
export function installRuntime(name, folder, doing, finish) {
  return makeOnce({ folder, source: 'npm', doing }, async () => {
    remove(folder);
    cpSync(definitionOf(name), folder, { recursive: true });
    await npm(folder, 'ci', '--include=optional');
    await finish?.();
  });
}
