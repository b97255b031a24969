import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, fingerprint } from './build.js';
import { makeOnce, remove } from './make-once.js';
import { npm, readFields } from './npm.js';
import { ROOT } from './places.js';

/** They describe the checkout. `bin` would also pull the launcher into the tarball. */
const CHECKOUT_FIELDS = ['allowScripts', 'bin', 'devDependencies', 'scripts', 'workspaces'];

/**
 * Packs the nodes and installs the tarball among n8n's community packages, as a user would.
 * @param {string} packagesFolder
 */
export async function installNodePackage(packagesFolder) {
  const source = fingerprint('nodes');
  await build('nodes');

  const manifest = readFields(join(ROOT, 'package.json'));
  const name = String(manifest.name);
  const destination = resolve(packagesFolder);
  const folder = join(destination, 'node_modules', name);

  await makeOnce({ folder, source, doing: 'Installing the Relay nodes into n8n' }, async () => {
    await pack(manifest, destination);
    remove(folder);
    const tarball = `./${name}-${String(manifest.version)}.tgz`;
    // n8n supplies the peer, `n8n-workflow`; a second copy would break its `instanceof` checks.
    await npm(destination, 'install', tarball, '--legacy-peer-deps', '--no-package-lock');
  });
}

/**
 * @param {Record<string, unknown>} manifest
 * @param {string} destination
 */
async function pack(manifest, destination) {
  const staging = mkdtempSync(join(tmpdir(), 'relay-pack-'));
  try {
    const shipped = Object.entries(manifest).filter(([field]) => !CHECKOUT_FIELDS.includes(field));
    writeFileSync(join(staging, 'package.json'), JSON.stringify(Object.fromEntries(shipped)));
    cpSync(join(ROOT, 'dist'), join(staging, 'dist'), { recursive: true });
    await npm(staging, 'pack', `--pack-destination=${destination}`);
  } finally {
    remove(staging);
  }
}
