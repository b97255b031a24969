import { cpSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { runQuietly } from './children.js';
import { digest } from './digest.js';
import { makeOnce, remove } from './make-once.js';
import { ROOT } from './places.js';

const TARGETS = {
  nodes: { project: 'tsconfig.nodes.json', sources: ['nodes', 'credentials'], output: 'dist' },
  backend: {
    project: 'tsconfig.backend.json',
    sources: ['backend/src', 'sim'],
    output: 'backend/dist',
  },
};

/** @typedef {keyof typeof TARGETS} Target */

export const CLI_ENTRY = join(ROOT, TARGETS.backend.output, 'backend/src/cli/main.js');

const NOT_SOURCE = /^(\..*|node_modules|package\.json|test|.*\.test\.tsx?)$/;
const COMPILED = /\.tsx?$/;

/**
 * Compiles the target if its sources have changed, and copies its other files (icons, styles,
 * fixtures) beside the result. Types are checked separately, by `npm run typecheck`.
 * @param {Target} target
 */
export function build(target) {
  const { project, sources, output } = TARGETS[target];
  const folder = join(ROOT, output);
  const doing = `Building the ${target}`;

  return makeOnce({ folder, source: fingerprint(target), doing }, async () => {
    // A fresh folder drops the output of deleted sources, and a failure leaves the old one whole.
    const draft = `${folder}.draft`;
    remove(draft);
    mkdirSync(draft);
    await runQuietly(['node', 'node_modules/.bin/tsc', '--project', project, '--outDir', draft], {
      cwd: ROOT,
      suggestion: 'Correct the source, then run the command again.',
    });
    for (const file of sources.flatMap(filesIn)) {
      if (!COMPILED.test(file)) cpSync(join(ROOT, file), join(draft, file));
    }
    remove(folder);
    renameSync(draft, folder);
  });
}

/**
 * Changes whenever an input of the build is added, edited or deleted. It reads no file.
 * @param {Target} target
 */
export function fingerprint(target) {
  const { project, sources } = TARGETS[target];
  const inputs = [project, 'tsconfig.json', 'package.json', ...sources.flatMap(filesIn)];
  const states = inputs.map((file) => {
    const stats = statSync(join(ROOT, file), { throwIfNoEntry: false });
    return [file, stats?.size, stats?.mtimeMs];
  });
  return digest(JSON.stringify(states));
}

/**
 * @param {string} folder
 * @returns {string[]} Paths from the root of the checkout.
 */
function filesIn(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !NOT_SOURCE.test(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesIn(path) : [path];
    });
}
