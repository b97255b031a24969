// Run by src/stack: installs n8n into the cache and Relay's nodes into the given folder of
// community packages, then prints the folder of the n8n package as JSON.
import './lib/follow-parent.js';
import { join } from 'node:path';
import { installNodePackage } from './lib/install-node-package.js';
import { installRuntime, runtimeFolder } from './lib/install-runtime.js';
import { launch } from './lib/launch.js';
import { CACHE } from './lib/places.js';

await launch(async ([packagesFolder = '.']) => {
  const folder = runtimeFolder(CACHE, 'n8n');
  await installRuntime('n8n', folder, 'Installing n8n (once: about 3 GB and a few minutes)');
  await installNodePackage(packagesFolder);
  console.log(JSON.stringify({ n8nPackage: join(folder, 'node_modules/n8n') }));
  return 0;
});
