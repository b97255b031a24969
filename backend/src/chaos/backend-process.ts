import { join } from 'node:path';
import { didNotStart, freePort, serveCommand, startServer } from '../stack/index.ts';
import type { Environment } from '../support/index.ts';

export type BackendProcess = Awaited<ReturnType<typeof startBackendProcess>>;

/** A real `relay serve`, which keeps its address however often it is killed. */
export async function startBackendProcess(entry: string, folder: string, given: Environment) {
  const port = await freePort();
  const logFile = join(folder, `backend-${port}.log`);
  // Dozens of starts compile the same code.
  const env = { ...given, RELAY_PORT: String(port), NODE_COMPILE_CACHE: join(folder, 'compiled') };

  async function start() {
    const started = await startServer({ ...serveCommand(entry), cwd: folder, env, logFile });
    if (!started.ready) throw didNotStart('A backend', logFile);
    return started;
  }

  let server = await start();
  let state: 'up' | 'frozen' | 'down' = 'up';
  let awake = new AbortController();

  function signal(name: NodeJS.Signals, next: typeof state): void {
    if (state === 'down' || server.pid === undefined) return;
    process.kill(server.pid, name);
    state = next;
  }

  async function kill(): Promise<void> {
    signal('SIGKILL', 'down');
    await server.stop();
  }

  return {
    url: `http://127.0.0.1:${port}`,
    isUp: () => state === 'up',
    /** Aborts when the backend is next frozen. */
    untilFrozen: () => awake.signal,
    freeze: () => {
      signal('SIGSTOP', 'frozen');
      awake.abort();
      awake = new AbortController();
    },
    wake: () => {
      signal('SIGCONT', 'up');
    },
    kill,
    async restart() {
      await kill();
      server = await start();
      state = 'up';
    },
  };
}
