import { glob, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { packageFile } from '../../src/support/index.ts';

const common = { secret: 'model_key', retention: 'zero' };

/** One of each kind, on the simulator. */
export const PROVIDERS = {
  anthropic: { kind: 'anthropic', url: '${SIMULATOR_URL}/anthropic', region: 'us', ...common },
  bedrock: {
    kind: 'bedrock',
    region: 'eu-west-1',
    url: '${SIMULATOR_URL}/bedrock/eu-west-1',
    access_key_id: 'model_key_id',
    ...common,
  },
  local: {
    kind: 'local',
    url: '${SIMULATOR_URL}/local/v1',
    context_tokens: 32_768,
    price: { input: 0.2, output: 0.8 },
    ...common,
  },
};

/** An example client's files with other providers, and with `step` merged into each AI step. */
export async function exampleWith({ slug }, providers, { step = {}, policy = {} } = {}) {
  const folder = packageFile('..', 'workflows', slug);
  const files = {};
  for await (const path of glob(['client.yaml', 'processes/*', 'prompts/*'], { cwd: folder })) {
    files[path] = await readFile(join(folder, path), 'utf8');
    if (!path.startsWith('processes')) continue;
    const process = parse(files[path]);
    const isLocal = Object.values(providers).every(({ kind }) => kind === 'local');
    const local = isLocal && { model: 'fixture-8b', effort: undefined };
    for (const each of Object.values(process.steps).filter(({ kind }) => kind === 'ai')) {
      Object.assign(each, { provider: undefined, second_opinion: undefined }, local, step);
    }
    files[path] = stringify(process);
  }
  files['client.yaml'] = stringify({ ...parse(files['client.yaml']), providers, ...policy });
  return files;
}
