import { resolve } from 'node:path';
import { hash } from 'bcryptjs';
import { freePort, LOOPBACK } from './free-port.ts';
import { installN8n } from './install-n8n.ts';
import { keptSecrets } from './kept-secrets.ts';
import { createN8nApi, type N8nApi } from './n8n-api.ts';
import { n8nEnvironment } from './n8n-environment.ts';
import { openSession, type N8nLogin } from './n8n-session.ts';
import { didNotStart, startServer } from './start-server.ts';

export interface N8nOptions {
  /** Gets `n8n/` (n8n's user folder), `n8n.log` and `n8n-secrets.json`. */
  folder: string;
  databaseUrl: string;
  preferredPort?: number;
  /** This port and no other, for a server that clients already know. */
  port?: number;
  /** Further settings, such as those of queue mode. */
  environment?: Record<string, string>;
  onProgress?: (message: string) => void;
}

export interface RunningN8n {
  url: string;
  version: string;
  login: N8nLogin;
  api: N8nApi;
  stop: () => Promise<void>;
}

const OWNER_EMAIL = 'operator@relay.example';
const PORT_TAKEN = /already in use|EADDRINUSE/;
const ATTEMPTS = 3;

/** Starts n8n on loopback with Relay's nodes installed, and signs in to it. */
export async function startN8n(options: N8nOptions): Promise<RunningN8n> {
  const { databaseUrl, onProgress } = options;
  const folder = resolve(options.folder, 'n8n');
  const logFile = `${folder}.log`;
  const secrets = await keptSecrets(`${folder}-secrets.json`, ['encryptionKey', 'password']);
  // A person has to type it, and 80 bits are plenty.
  const login = { email: OWNER_EMAIL, password: secrets.password.slice(0, 20) };
  const owner = { email: login.email, passwordHash: await hash(login.password, 10) };
  const { entry, version } = await installN8n(folder, onProgress);

  onProgress?.(`Starting n8n ${version}…`);
  for (let attempt = 1; ; attempt++) {
    const port = options.port ?? (await freePort(options.preferredPort));
    const url = `http://${LOOPBACK}:${port}`;
    const server = await startServer({
      command: process.execPath,
      args: [entry, 'start'],
      cwd: folder,
      env: {
        ...n8nEnvironment({
          folder,
          databaseUrl,
          url,
          port,
          brokerPort: await freePort(),
          encryptionKey: secrets.encryptionKey,
          owner,
        }),
        ...options.environment,
      },
      logFile,
      stopSignal: 'TERM',
      // Its own log, unlike a health route, cannot be answered by another n8n on the same port.
      isReady: (log) => log.includes('Editor is now accessible'),
      readyWithinMs: 300_000,
    });

    if (server.ready) {
      try {
        const api = createN8nApi(await openSession(url, login));
        return { url, version, login, api, stop: server.stop };
      } catch (error) {
        await server.stop();
        throw error;
      }
    }
    // n8n takes seconds to bind its ports, and another program may have taken one meanwhile.
    if (!PORT_TAKEN.test(server.log) || attempt === ATTEMPTS) throw didNotStart('n8n', logFile);
  }
}
