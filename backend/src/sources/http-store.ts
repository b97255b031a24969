import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, request } from 'undici';
import { z } from 'zod';
import type { HttpSource } from '../clients/index.ts';
import { LIMITS, checkLimit } from '../documents/index.ts';
import { SECOND, systemCodeOf } from '../support/index.ts';
import { type Store, listedSchema, unavailable } from './store.ts';

const PAUSES = [100, 400, 1000];
const TOO_LARGE = 'UND_ERR_RES_EXCEEDED_MAX_SIZE';
const dispatcher = new Agent({ maxResponseSize: LIMITS.bytes.most });

const listing = z.object({
  files: z.array(listedSchema.extend({ fields: z.looseObject({}).default({}) })),
});

/** The address lists `{files: [{name, version, fields}]}`, and each file is under it by its name. */
export function httpStore(source: HttpSource, token: string | undefined): Store {
  const headers = token === undefined ? {} : { authorization: `Bearer ${token}` };

  /** Undefined for a 404. Reading has no effect, so a passing failure is simply tried again. */
  async function get(url: URL | string, [pause, ...later] = PAUSES): Promise<Buffer | undefined> {
    let cause: string | undefined;
    try {
      const signal = AbortSignal.timeout(Math.ceil(source.timeout_seconds * SECOND));
      const { statusCode, body } = await request(url, { dispatcher, headers, signal });
      const bytes = Buffer.from(await body.arrayBuffer());
      if (statusCode === 200) return bytes;
      if (statusCode === 404 || statusCode === 410) return undefined;
      cause = `HTTP ${statusCode}`;
    } catch (error) {
      cause = systemCodeOf(error);
    }
    if (cause === TOO_LARGE) checkLimit('bytes', Infinity);
    if (pause === undefined) throw unavailable(cause);
    await sleep(pause);
    return get(url, later);
  }

  return {
    async list() {
      const bytes = await get(source.url);
      if (!bytes) throw unavailable('HTTP 404');
      try {
        const { files } = listing.parse(JSON.parse(bytes.toString()));
        return files
          .filter(({ name }) => !/^\.+$/.test(name))
          .map(({ fields, ...file }) => ({ ...file, fields: () => Promise.resolve(fields) }));
      } catch {
        throw unavailable('its reply is not a list of files');
      }
    },
    fetch(name) {
      const url = new URL(source.url);
      url.pathname = `${url.pathname.replace(/\/$/, '')}/${encodeURIComponent(name.toWellFormed())}`;
      return get(url);
    },
  };
}
