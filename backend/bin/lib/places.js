import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

const { RELAY_CACHE_DIR, XDG_CACHE_HOME } = process.env;

/** Shared by all of a user's checkouts, and outside `node_modules`, which `npm ci` deletes. */
export const CACHE = resolve(
  RELAY_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'relay'),
);
