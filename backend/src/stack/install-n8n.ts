import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { z } from 'zod';
import { errorFrom, packageFile, problemSchema, RelayError } from '../support/index.ts';

const outcome = z.union([z.object({ n8nPackage: z.string() }), z.object({ error: problemSchema })]);
const manifest = z.object({ version: z.string() });

/** Has the launcher, which owns the cache and the builds, install n8n and Relay's nodes. */
export async function installN8n(userFolder: string, onProgress?: (message: string) => void) {
  const script = packageFile('bin', 'prepare-n8n.js');
  const installer = execa(process.execPath, [script, join(userFolder, '.n8n', 'nodes'), '--json'], {
    reject: false,
  });
  createInterface(installer.stderr).on('line', (line) => onProgress?.(line));

  const { stdout } = await installer;
  if (!stdout) {
    throw new RelayError(
      'setup_interrupted',
      'The installation of n8n was interrupted.',
      'Run the command again.',
    );
  }
  const installed = outcome.parse(JSON.parse(stdout));
  if ('error' in installed) throw errorFrom(installed.error);

  const { n8nPackage } = installed;
  const manifestText = await readFile(join(n8nPackage, 'package.json'), 'utf8');
  return { entry: join(n8nPackage, 'bin', 'n8n'), ...manifest.parse(JSON.parse(manifestText)) };
}
