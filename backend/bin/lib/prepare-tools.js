import { installDependencies } from './install-dependencies.js';
import { SetupError } from './launch.js';
import { NODE, POSTGRES, putOnPath } from './programs.js';

/**
 * Readies this process's environment, which its children inherit, and the dependencies.
 * @param {{ postgres: boolean }} needs
 */
export async function prepareTools(needs) {
  if (process.platform === 'win32') {
    throw new SetupError('unsupported_platform', 'Relay needs Linux or macOS.', 'Run it in WSL 2.');
  }
  // A key that happens to be in a developer's shell must never be spent by Relay.
  for (const name of Object.keys(process.env)) {
    if (name.startsWith('ANTHROPIC_')) Reflect.deleteProperty(process.env, name);
  }
  await putOnPath(NODE);
  if (needs.postgres) await putOnPath(POSTGRES);
  await installDependencies();
}
