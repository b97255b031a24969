import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MINUTE } from '../../src/support/index.ts';
import { exampleFiles } from '../support/example-files.ts';
import { EXAMPLES, contractText } from '../support/examples.ts';
import { useRelay } from '../support/flow.ts';
import { signedIn } from '../support/pages.ts';

const relay = useRelay();
const FIRM = EXAMPLES.find(({ privileged }) => privileged);
const inFolder = (path) =>
  exampleFiles(FIRM, [/kind: http\n.*drop.*\n.*\n/, `kind: folder\n    path: ${path}\n`]);
let folder;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'relay-store-'));
  await mkdir(join(folder, 'leases'));
  await relay.apply(inFolder(folder));
  relay.advance(MINUTE);
});
afterAll(() => rm(folder, { recursive: true }));

async function save(name, text, record = { matter: 'M-1' }) {
  await writeFile(join(folder, `${name}.json`), `\ufeff${JSON.stringify(record)}`);
  await writeFile(join(folder, name), text);
}
const look = async () => (await relay.api(FIRM).fromSource()).results;

test('a folder gives each document once, by an opaque key, and nothing that is not one', async () => {
  await save('leases/one.txt', contractText('M-1'));
  for (const name of ['.DS_Store', '~$one.docx', 'two.pdf.part', 'Thumbs.db'])
    await writeFile(join(folder, name), 'x');
  await symlink(import.meta.filename, join(folder, 'elsewhere.txt'));
  relay.advance(-MINUTE);
  expect(await look()).toEqual([]);
  relay.advance(MINUTE);

  const [item, ...others] = await look();
  expect(others).toEqual([]);
  expect(item).toEqual({
    outcome: 'work',
    relay: expect.any(Object),
    key: expect.stringMatching(/^doc_\w{32}$/),
  });
  expect(await look()).toEqual([]);
  expect(await relay.api(FIRM).ai(FIRM.ai, item.relay.run)).toMatchObject({ outcome: 'usable' });

  await save('leases/one.txt', contractText('M-1').replaceAll('\n', '\r\n'));
  expect(await look()).toEqual([item]);
  await save('leases/one.txt', contractText('M-1', '3. A new clause.'));
  expect((await look())[0].key).not.toBe(item.key);
});

test('a document with a bad record is set aside once, and an operator is shown which', async () => {
  await save('no matter.txt', contractText('M-2'), {});
  const [item] = await look();
  expect(item).toMatchObject({
    outcome: 'set_aside',
    reason: { message: 'In the input, matter is missing.' },
  });
  expect(await look()).toEqual([]);
  const operator = await signedIn(relay, FIRM.slug, ['operator']);
  expect((await operator.get(`/app/runs/${item.relay.run}`)).html).toContain('no matter.txt');

  await save('no matter.txt', contractText('M-2'));
  expect(await look()).toMatchObject([{ outcome: 'work' }]);
});

test('a store that cannot be read is an error, not an empty list', async () => {
  await relay.apply(inFolder(join(folder, 'unmounted')));
  expect(await relay.api(FIRM).fromSource()).toMatchObject({
    error: { code: 'source_unavailable' },
  });
});

test('a file that could not be fetched is offered again', async () => {
  await relay.apply(exampleFiles(FIRM));
  relay.sim.drop.put('contracts', FIRM.item('M-3'));
  relay.sim.drop.always('M-3.txt', { kind: 'error', status: 500 });
  expect(await look()).toMatchObject([
    { outcome: 'failed', error: { code: 'source_unavailable' } },
  ]);
  relay.sim.drop.reset();
  expect(await look()).toMatchObject([{ outcome: 'work' }]);
});

test.for([
  ['source: contracts\n', '', 'cannot pass through n8n'],
  ['type: passage', 'type: text', 'is free text'],
  ['{{ input.matter }}', '{{ input.client_name }}', 'is not kept'],
  ['[input.contract]', '[input.contract.name]', 'is not kept'],
  [/(matters:\n {4}kind:) http[^]*?(\n {4}fields:)/, '$1 canvas$2', 'privileged body'],
])('for a privileged client, %s as %j is refused', async ([from, to, cause]) => {
  await expect(relay.apply(exampleFiles(FIRM, [from, to]))).rejects.toThrow(cause);
});
