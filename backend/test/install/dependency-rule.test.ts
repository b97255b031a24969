import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';

const ROOT = join(import.meta.dirname, '../../..');
const src = (path) => `backend/src/${path}.ts`;

/** The importer, what it imports, and the rule that this breaks, if any. */
const IMPORTS = [
  [src('steps/a'), src('ledger/index'), undefined],
  [src('pages/a'), src('signoff/decide'), undefined],
  [src('cli/demo'), 'sim/index.ts', undefined],
  [src('cli/a'), src('stack/index'), undefined],
  [src('ledger/a.test'), src('steps/index'), undefined],
  [src('ledger/upward'), src('steps/index'), 'layer-of-ledger'],
  [src('ai/sideways'), src('writes/index'), 'layer-of-ai'],
  [src('steps/deep'), src('ledger/inner'), 'through-index'],
  [src('unplaced/a'), src('ledger/index'), 'module-has-a-layer'],
  [src('steps/sdk'), 'node_modules/@anthropic-ai/sdk/index.js', 'one-way-to-the-model'],
  [src('http/a'), src('signoff/decide'), 'only-pages-decide'],
  [src('cli/serve'), 'sim/index.ts', 'simulator-only-in-the-demo'],
  [src('app'), src('stack/index'), 'stack-only-in-the-cli'],
  [src('stack/a'), src('ledger/index'), 'stack-only-on-support'],
  ['nodes/a.ts', src('support/index'), 'nodes-stand-alone'],
  ['sim/a.ts', src('support/index'), 'simulator-is-independent'],
  ['backend/bin/a.js', src('support/index'), 'launcher-stands-alone'],
];

test('the dependency rule refuses each forbidden import and no other', async () => {
  const cwd = await mkdtemp(join(tmpdir(), 'relay-layers-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  const write = async (file, text) => {
    await mkdir(dirname(join(cwd, file)), { recursive: true });
    await writeFile(join(cwd, file), text);
  };
  for (const [from, to] of IMPORTS) {
    await write(to, 'export {};');
    await write(from, `import './${relative(dirname(from), to)}';`);
  }

  const { stdout } = await execa(
    join(ROOT, 'node_modules/.bin/depcruise'),
    ['--config', join(ROOT, '.dependency-cruiser.mjs'), '--output-type=json', '.'],
    { cwd },
  );

  const found = JSON.parse(stdout).summary.violations.map((v) => [v.from, v.to, v.rule.name]);
  expect(found.sort()).toEqual(IMPORTS.filter(([, , rule]) => rule).sort());
});
