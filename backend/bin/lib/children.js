import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { SetupError } from './launch.js';

/** @import { ChildProcess } from 'node:child_process' */

export const STOP_SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

/**
 * Starts a script on the Node that is first on PATH, sharing this process's terminal.
 * @param {string[]} args
 */
export function startNode(args) {
  const followParent = new URL('follow-parent.js', import.meta.url).href;
  return spawn('node', ['--import', followParent, ...args], { stdio: 'inherit' });
}

/**
 * Runs a script to its end, and resolves to the exit code that a shell would report.
 * @param {string[]} args
 */
export async function runNode(args) {
  return (await supervise(startNode(args))).exitCode;
}

/**
 * Runs one step of the set-up, showing its output only if it fails.
 * @param {[string, ...string[]]} commandLine
 * @param {{ cwd: string, suggestion?: string }} options
 */
export async function runQuietly([command, ...args], { cwd, suggestion }) {
  const child = spawn(command, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (output += String(text)));
  }

  const { exitCode, interruptedBy } = await supervise(child);
  if (interruptedBy) process.exit(exitCodeOf(interruptedBy));
  if (exitCode === 0) return;
  throw new SetupError(
    'setup_failed',
    `\`${[command, ...args].join(' ')}\` failed in ${cwd}:\n${output.trim().slice(-4000)}`,
    suggestion ?? 'Check the network and the free disk space, then run the command again.',
  );
}

/**
 * Passes signals on to the child and waits for it, so that it can stop in good order.
 * @param {ChildProcess} child
 */
async function supervise(child) {
  /** @type {NodeJS.Signals[]} */
  const received = [];
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    received.push(signal);
    child.kill(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  try {
    await once(child, 'close');
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, forward);
  }
  const exitCode = child.signalCode ? exitCodeOf(child.signalCode) : (child.exitCode ?? 1);
  return { exitCode, interruptedBy: received.at(0) };
}

/** @param {NodeJS.Signals} signal */
function exitCodeOf(signal) {
  return 128 + constants.signals[signal];
}
