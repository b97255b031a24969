import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Does the work while no other process holds the same lock.
 *
 * The lock is a folder, held while it has a file named after a process. Renaming onto a folder
 * succeeds only if that is empty, and deleting a dead holder's file cannot release a later
 * holder's, so taking over after a crash is free of races.
 *
 * @param {string} lock
 * @param {() => Promise<void>} work
 */
export async function withLock(lock, work) {
  const self = String(process.pid);
  let announced = false;
  while (!tryToTake(lock, self)) {
    for (const holder of readdirSync(lock)) {
      if (holder === self || !isRunning(Number(holder))) {
        rmSync(join(lock, holder), { force: true });
      } else if (!announced) {
        console.error(`Waiting for another Relay (process ${holder}) to release ${lock}…`);
        announced = true;
      }
    }
    await sleep(200);
  }
  try {
    await work();
  } finally {
    rmSync(join(lock, self), { force: true });
  }
}

/**
 * @param {string} lock
 * @param {string} self
 */
function tryToTake(lock, self) {
  const claim = `${lock}-${self}`;
  mkdirSync(claim, { recursive: true });
  writeFileSync(join(claim, self), '');
  try {
    renameSync(claim, lock);
    return true;
  } catch (error) {
    rmSync(claim, { recursive: true });
    if (hasCode(error, 'ENOTEMPTY') || hasCode(error, 'EEXIST')) return false;
    throw error;
  }
}

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
function hasCode(error, code) {
  return error instanceof Error && 'code' in error && error.code === code;
}
