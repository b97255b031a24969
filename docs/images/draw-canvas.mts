// Photographs each example canvas in n8n's editor, as canvas-<name>.png.
import { glob, mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { startN8n, startPostgres } from '../../backend/src/stack/index.ts';
import { bindCredentials, parseCanvas } from '../../backend/src/stack/n8n-canvas.ts';
import { openCanvas } from '../../backend/test/n8n/editor.ts';
import { launchBrowser } from '../../backend/test/support/browser.ts';

const WORKFLOWS = join(import.meta.dirname, '../../workflows');
const MARGIN = 16;

// The workflows are never run. Without these the editor marks its nodes as incomplete.
const PLACEHOLDERS = [
  { name: 'Inbox webhook', type: 'httpHeaderAuth', data: { name: 'x-key', value: 'unused' } },
  ...['Fern & Oak', 'Ridgeway Legal', 'Brightline Recruiting'].map((client) => ({
    name: `Relay (${client})`,
    type: 'relayBackendApi',
    data: { baseUrl: 'https://relay.example', apiKey: 'unused' },
  })),
];

await using cleanup = new AsyncDisposableStack();
const { path: folder } = cleanup.use(await mkdtempDisposable(join(tmpdir(), 'relay-picture-')));
const postgres = await startPostgres({ folder });
cleanup.defer(postgres.stop);
const n8n = await startN8n({ folder, databaseUrl: postgres.url, onProgress: console.error });
cleanup.defer(n8n.stop);
const browser = await launchBrowser();
cleanup.defer(() => browser.close());

const credentials = [];
for (const credential of PLACEHOLDERS) {
  credentials.push({ ...credential, id: await n8n.api.saveCredential(credential) });
}
for await (const path of glob('*/canvases/*.json', { cwd: WORKFLOWS })) {
  const canvas = bindCredentials(
    parseCanvas(JSON.parse(await readFile(join(WORKFLOWS, path), 'utf8'))),
    credentials,
  );
  const { id } = await n8n.api.request('POST', '/api/v1/workflows', canvas);

  const page = await openCanvas(browser, n8n, id, { width: 3200, height: 1500 });
  await page.locator('[data-test-id="zoom-to-fit"]').click();
  await page.waitForTimeout(2000);
  const notes = page.locator('[data-test-id="sticky"]');
  const [first, last] = [await notes.first().boundingBox(), await notes.last().boundingBox()];
  await page.screenshot({
    path: join(import.meta.dirname, `canvas-${basename(path, '.json')}.png`),
    // The buttons that add a node to an unconnected output.
    style: '[data-test-id="canvas-handle-plus-wrapper"] { visibility: hidden }',
    clip: {
      x: first.x - MARGIN,
      y: first.y - MARGIN,
      width: last.x + last.width - first.x + 2 * MARGIN,
      height: first.height + 2 * MARGIN,
    },
  });
  await page.close();
}
