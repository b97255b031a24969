import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Environment } from '../support/index.ts';
import { didNotStart, startServer } from './start-server.ts';

interface BackendOptions {
  /** The compiled CLI. */
  entry: string;
  /** Gets `backend.log`. */
  folder: string;
  environment: Environment;
  onProgress: (message: string) => void;
}

const RESTART_AFTER_MS = 10_000;

export function serveCommand(entry: string) {
  return {
    command: process.execPath,
    args: ['--enable-source-maps', entry, 'serve'],
    stopSignal: 'TERM' as const,
    isReady: (log: string) => log.includes('Server listening'),
    readyWithinMs: 60_000,
  };
}

/** Runs `relay serve` as a process of its own, and starts it again whenever it ends. */
export async function startBackend({ entry, folder, environment, onProgress }: BackendOptions) {
  const logFile = join(folder, 'backend.log');
  const stopping = new AbortController();
  const start = () =>
    startServer({ ...serveCommand(entry), cwd: folder, env: { ...environment }, logFile });

  let server = await start();
  if (!server.ready) throw didNotStart('The backend', logFile);

  async function supervise(): Promise<void> {
    const { signal } = stopping;
    const stopped = new Promise((resolve) => {
      signal.addEventListener('abort', resolve);
    });
    const isStopping = () => signal.aborted;
    while (!isStopping()) {
      if (server.ready) await Promise.race([server.exited, stopped]);
      if (isStopping()) break;
      onProgress(`The backend is down. It starts again in ${RESTART_AFTER_MS / 1000} seconds.`);
      await sleep(RESTART_AFTER_MS, undefined, { signal }).catch(() => undefined);
      if (isStopping()) break;
      server = await start();
      if (server.ready) onProgress(`The backend is back, as process ${server.pid ?? 0}.`);
    }
    if (server.ready) await server.stop();
  }

  const supervised = supervise();
  return {
    pid: () => (server.ready ? server.pid : undefined),
    stop: () => {
      stopping.abort();
      return supervised;
    },
  };
}
