import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { build, CLI_ENTRY, fingerprint } from './build.js';
import { startNode, STOP_SIGNALS } from './children.js';
import { reportFailure } from './launch.js';

const POLL_MS = 300;

/**
 * Runs `relay serve`, and restarts it whenever a change to the source builds.
 * @param {string[]} args
 */
export async function serveWithReload(args) {
  const stopping = new AbortController();
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      stopping.abort();
    });
  }

  let stopServer = () => Promise.resolve();
  let lastSeen;
  while (!stopping.signal.aborted) {
    const current = fingerprint('backend');
    if (current !== lastSeen) {
      lastSeen = current;
      try {
        await build('backend');
        await stopServer();
        stopServer = serve(args);
      } catch (error) {
        reportFailure(error, { json: false });
      }
    }
    await sleep(POLL_MS);
  }
  await stopServer();
  return 0;
}

/** @param {string[]} args */
function serve(args) {
  const server = startNode(['--enable-source-maps', CLI_ENTRY, 'serve', ...args]);
  const exited = once(server, 'exit');
  return async () => {
    server.kill();
    await exited;
  };
}
