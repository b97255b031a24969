// The development scripts of package.json. Each sets up what it needs, so any can be run first.
import { join } from 'node:path';
import { build } from './lib/build.js';
import { runNode } from './lib/children.js';
import { launch, SetupError } from './lib/launch.js';
import { ROOT } from './lib/places.js';
import { prepareTools } from './lib/prepare-tools.js';
import { serveWithReload } from './lib/serve-with-reload.js';

/** @typedef {(args: string[]) => Promise<number>} Task Resolves to an exit code. */

/** @type {(name: string, ...fixed: string[]) => Task} */
const tool =
  (name, ...fixed) =>
  (args) =>
    runNode([join(ROOT, 'node_modules/.bin', name), ...fixed, ...args]);

/** @type {Record<string, Task>} */
const CHECKS = {
  'format:check': tool('prettier', '--check', '.'),
  lint: tool('eslint', '--max-warnings=0', '.'),
  typecheck: tool('tsc', '--project', 'tsconfig.json'),
  layers: tool('depcruise', 'backend/bin', 'backend/src', 'credentials', 'nodes', 'sim'),
  test: tool('vitest', 'run'),
};

/** @type {Record<string, Task>} */
const TASKS = {
  ...CHECKS,
  format: tool('prettier', '--write', '--log-level=warn', '.'),
  tool: tool('vitest', 'run', '--config', 'backend/tools/vitest.config.mts'),
  dev: serveWithReload,
  async build() {
    await build('nodes');
    await build('backend');
    return 0;
  },
  async verify() {
    for (const [name, check] of Object.entries(CHECKS)) {
      console.error(`> ${name}`);
      const exitCode = await check([]);
      if (exitCode !== 0) return exitCode;
    }
    return 0;
  },
};

await launch(async ([name = '', ...args]) => {
  const task = TASKS[name];
  if (!task) {
    const known = Object.keys(TASKS).join(', ');
    throw new SetupError('unknown_task', `There is no task "${name}".`, `Use one of: ${known}.`);
  }
  process.chdir(ROOT);
  await prepareTools({ postgres: ['dev', 'test', 'tool', 'verify'].includes(name) });
  return task(args);
});
