import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from '@hey-api/openapi-ts';
import { format, resolveConfig } from 'prettier';
import { expect, onTestFinished, test } from 'vitest';
import { zAiResponse } from '../../../nodes/shared/api.gen.ts';
import { ROOT } from '../../bin/lib/places.js';

const GENERATED = join(ROOT, 'nodes/shared/api.gen.ts');

// After changing the API, `npm test -- api-schemas --update` writes the file again.
test("the nodes' schemas are those of the backend's OpenAPI document", async () => {
  const folder = await mkdtemp(join(tmpdir(), 'relay-api-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await createClient({
    input: join(ROOT, 'backend/openapi.json'),
    output: { path: folder, entryFile: false },
    logs: { level: 'silent', file: false },
    // The document has each schema twice, as it is sent and as it is parsed.
    parser: { filters: { schemas: { exclude: ['/Input$/'] }, orphans: true } },
    plugins: [{ name: 'zod', compatibilityVersion: 3, requests: false, responses: false }],
  });

  const source = await readFile(join(folder, 'zod.gen.ts'), 'utf8');
  const style = { ...(await resolveConfig(GENERATED)), filepath: GENERATED };
  await expect(await format(source, style)).toMatchFileSnapshot(GENERATED);
});

test('fields that a newer backend adds are ignored', () => {
  const relay = { run: 'r', process: 'p', mode: 'live' };
  const reply = { results: [{ outcome: 'usable', relay: { ...relay, a: 1 }, b: 2 }], c: 3 };
  expect(zAiResponse.parse(reply)).toEqual({ results: [{ outcome: 'usable', relay }] });
});
