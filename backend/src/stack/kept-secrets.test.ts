import { mkdtemp, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { keptSecrets } from './kept-secrets.ts';

let folder, file;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'relay-secrets-'));
  file = join(folder, 'secrets.json');
});
afterEach(() => rm(folder, { recursive: true }));

test('callers that arrive together agree, and only the owner can read the file', async () => {
  const results = await Promise.all(Array.from({ length: 8 }, () => keptSecrets(file, ['key'])));

  expect(new Set(results.map(({ key }) => key)).size).toBe(1);
  expect(results[0].key).toMatch(/^[0-9a-f]{64}$/);
  expect((await stat(file)).mode & 0o777).toBe(0o600);
  expect(await readdir(folder)).toEqual(['secrets.json']);
});

test('a secret never changes, whichever others are asked for later', async () => {
  const names = fc.subarray(['a', 'b', 'c', 'd'], { minLength: 1 });
  const property = fc.asyncProperty(fc.array(names, { maxLength: 5 }), async (calls) => {
    await rm(file, { force: true });
    const seen = {};
    for (const asked of calls) {
      const secrets = await keptSecrets(file, asked);
      expect(Object.keys(secrets)).toEqual(asked);
      for (const name of asked) expect(secrets[name]).toBe((seen[name] ??= secrets[name]));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a damaged file is refused, not replaced or quoted', async () => {
  await writeFile(file, '{"key": half-a-secret');

  const error = await keptSecrets(file, ['key']).catch((thrown) => thrown);

  expect(error.problem.code).toBe('secrets_unreadable');
  expect(JSON.stringify(error.problem)).not.toContain('half-a-secret');
});
