import { createHash } from 'node:crypto';

/**
 * A short name for some content, to tell when it has changed.
 * @param {string | Buffer} content
 */
export function digest(content) {
  return createHash('sha256').update(content).digest('hex').slice(0, 12);
}
