import { glob, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Mail } from '../../../sim/index.ts';
import { startN8n } from '../stack/index.ts';
import type { Firm } from './rig.ts';
import type { Scene } from './scene.ts';
import { WORKFLOWS } from './vary-client.ts';

const INBOX_HEADER = 'x-inbox-token';

/** Real n8n on the same PostgreSQL, running each inbox's own canvas against the first backend. */
export async function openN8n(cleanUp: AsyncDisposableStack, scene: Scene) {
  const { folder, sim, relay, backends, signal } = scene;
  const options = { folder, databaseUrl: relay.settings.databaseUrl };
  let n8n = await startN8n(options);
  cleanUp.defer(() => n8n.stop());

  for (const { day, client, apiKey } of scene.n8nFirms) {
    if (!('webhookPath' in day)) continue;
    const credentials = [
      [day.webhookCredential, 'httpHeaderAuth', { name: INBOX_HEADER, value: sim.token }],
      [`Relay (${client.policy.name})`, 'relayBackendApi', { baseUrl: backends[0].url, apiKey }],
    ] as const;
    for (const [name, type, data] of credentials)
      await n8n.api.saveCredential({ name, type, data });
    for await (const path of glob(join(WORKFLOWS, day.slug, 'canvases', '*.json'))) {
      await n8n.api.publishCanvas(JSON.parse(await readFile(path, 'utf8')));
    }
  }

  return {
    /** Resolves once n8n has acknowledged two copies of each mail. */
    async deliver({ day }: Firm, mail: Mail[]): Promise<void> {
      if (!('webhookPath' in day)) return;
      const to = `${n8n.url}/webhook/${day.webhookPath}`;
      await sim.inbox.deliver({ to, headers: { [INBOX_HEADER]: sim.token }, mail, signal });
    },
    restart: async () => {
      await n8n.stop();
      n8n = await startN8n({ ...options, port: Number(new URL(n8n.url).port) });
    },
  };
}
