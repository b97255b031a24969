import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { delimiter, join } from 'node:path';
import { pipeline } from 'node:stream';
import { freePort, LOOPBACK } from '../../src/stack/free-port.ts';
import { installN8n } from '../../src/stack/install-n8n.ts';
import { keptSecrets } from '../../src/stack/kept-secrets.ts';
import { n8nEnvironment } from '../../src/stack/n8n-environment.ts';
import { didNotStart, startServer, type ServerOptions } from '../../src/stack/start-server.ts';

export const HOW_TO_GET_REDIS =
  'Queue mode needs redis-server on PATH. On Debian: `sudo apt-get install redis-server`.';

export const redisServer = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'redis-server'))
  .find((file) => existsSync(file));

async function start(
  name: string,
  readyLine: string,
  options: Pick<ServerOptions, 'command' | 'args' | 'cwd' | 'env'>,
) {
  const logFile = join(options.cwd, `${name}.log`);
  const server = await startServer({
    ...options,
    logFile,
    stopSignal: 'TERM',
    isReady: (log) => log.includes(readyLine),
    readyWithinMs: 300_000,
  });
  if (!server.ready) throw didNotStart(name, logFile);
  return { stop: server.stop, log: () => readFile(logFile, 'utf8') };
}

/** A Redis that saves nothing, and the settings that put an n8n process in queue mode on it. */
export async function startQueue(command: string, folder: string) {
  const port = String(await freePort());
  const args = ['--bind', LOOPBACK, '--port', port, '--save', ''];
  const { stop } = await start('redis', 'Ready to accept', { command, args, cwd: folder, env: {} });
  const environment = {
    EXECUTIONS_MODE: 'queue',
    QUEUE_BULL_REDIS_HOST: LOOPBACK,
    QUEUE_BULL_REDIS_PORT: port,
  };
  return { environment, stop };
}

interface Main {
  folder: string;
  databaseUrl: string;
  url: string;
  environment: Record<string, string>;
}

/** A worker that shares no files with the main process: it has its own copy of the nodes. */
export async function startWorker(name: string, main: Main) {
  const folder = join(main.folder, name);
  const { entry } = await installN8n(folder);
  const { encryptionKey } = await keptSecrets(join(main.folder, 'n8n-secrets.json'), [
    'encryptionKey',
    'password',
  ]);
  const ports = { port: await freePort(), brokerPort: await freePort() };
  const owner = { email: '', passwordHash: '' };
  return start(name, 'n8n worker is now ready', {
    command: process.execPath,
    args: [entry, 'worker', '--concurrency=5'],
    cwd: folder,
    env: {
      ...n8nEnvironment({ ...main, ...ports, folder, encryptionKey, owner }),
      ...main.environment,
      N8N_INSTANCE_OWNER_MANAGED_BY_ENV: 'false',
    },
  });
}

/** Gives each connection to the next port in turn. */
export async function startBalancer(ports: number[]) {
  const sockets = new Set<Socket>();
  let turn = 0;
  const server = createServer((socket) => {
    sockets.add(socket);
    const backend = connect(ports[turn++ % ports.length] ?? 0, LOOPBACK);
    pipeline(socket, backend, socket, () => sockets.delete(socket));
  });
  const port = await freePort();
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    url: `http://${LOOPBACK}:${port}`,
    stop() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}
