import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, createReadStream, fstatSync, openSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { RelayError } from '../support/index.ts';

/**
 * Ties a server's life to this process. The shell becomes the server, leaving behind a watcher on
 * a pipe that only this process holds. However this process ends, SIGKILL included, the pipe
 * closes; the watcher then asks the server to stop, waits up to 20 s and kills its process group.
 */
const TETHER = `
  signal=$1; shift
  exec 3<&0
  ( (
    read -r _ <&3
    kill -s "$signal" $$
    tenths=0
    while [ $tenths -lt 200 ] && kill -0 $$; do sleep 0.1; tenths=$((tenths + 1)); done
    kill -s KILL 0
  ) >/dev/null 2>&1 & )
  exec "$@" </dev/null 3<&-
`;

const POLL_MS = 100;

export interface ServerOptions {
  command: string;
  args: string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Record<string, string | undefined>;
  account?: { uid: number; gid: number } | undefined;
  logFile: string;
  stopSignal: 'INT' | 'TERM';
  /** Is given what this attempt has added to the log file. */
  isReady: (log: string) => Promise<boolean> | boolean;
  readyWithinMs: number;
}

export type ServerStart =
  | { ready: true; pid: number | undefined; exited: Promise<unknown>; stop: () => Promise<void> }
  | { ready: false; log: string };

/** Starts a server that cannot outlive this process, and waits until it is ready or has failed. */
export async function startServer(options: ServerOptions): Promise<ServerStart> {
  const { command, args, cwd, env, account, logFile, stopSignal } = options;
  const log = openSync(logFile, 'a', 0o600);
  const logStart = fstatSync(log).size;
  // Detached, so that Ctrl-C reaches only this process, which stops its servers in order.
  const child = spawn('/bin/sh', ['-c', TETHER, 'relay-tether', stopSignal, command, ...args], {
    cwd,
    env,
    ...account,
    detached: true,
    stdio: ['pipe', log, log],
  });
  closeSync(log);
  await once(child, 'spawn');

  const exited = once(child, 'exit');
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const stop = async () => {
    child.stdin?.destroy();
    await exited;
  };

  const readLog = () => text(createReadStream(logFile, { start: logStart }));

  const deadline = Date.now() + options.readyWithinMs;
  while (isRunning() && Date.now() < deadline) {
    if ((await options.isReady(await readLog())) && isRunning()) {
      return { ready: true, pid: child.pid, exited, stop };
    }
    await sleep(POLL_MS);
  }
  await stop();
  return { ready: false, log: await readLog() };
}

export function didNotStart(server: string, logFile: string): RelayError {
  return new RelayError(
    'server_start_failed',
    `${server} did not start.`,
    `The reason is at the end of ${logFile}.`,
  );
}
