import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Tinypool } from 'tinypool';
import { z } from 'zod';
import { MINUTE, RelayError, errorFrom, problemSchema } from '../../support/index.ts';
import type * as tasks from './tasks.ts';
import { startTimeLimit } from './time-limit.ts';
import { MEMORY_MB } from './watchdog.ts';

type Task = keyof typeof tasks;

interface Job<Name extends Task> {
  task: Name;
  given: Parameters<(typeof tasks)[Name]>[0];
  /** Counted from when a reader takes the job, so that waiting in a queue is never a refusal. */
  seconds: number;
}

const share = (most: number) => Math.min(most, Math.max(1, availableParallelism() >> 1));

/** Each task has readers of its own, so that a scan never holds up a PDF, nor a PDF a mail. */
const READERS: Record<Task, number> = { mail: 2, file: Math.max(2, share(4)), scan: share(4) };
const TASKS_FILE = new URL(`tasks${extname(import.meta.url)}`, import.meta.url).href;

// Readers are processes: a thread's limits do not cover native or WebAssembly memory, and a crash
// in an image decoder would take the backend with it.
async function startPool(size: number): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const pool = new Tinypool({
    runtime: 'child_process',
    serialization: 'advanced',
    minThreads: 0,
    maxThreads: size,
    idleTimeout: MINUTE,
    // None of the backend's secrets, and nothing that would make a text depend on the machine.
    env: { TZ: 'UTC', LC_ALL: 'C' },
    execArgv: [
      ...['--permission', '--allow-fs-read=*', '--allow-addons', '--allow-worker'],
      // Above the watchdog's limit, because running out of heap can dump a document to disk.
      `--max-old-space-size=${MEMORY_MB * 2}`,
      '--no-warnings',
    ],
  });
  // A reader that dies while idle has lost nothing, and the next job starts another.
  return pool.on('error', () => undefined);
}

const lanes = new Map<Task, { pool: Promise<Tinypool>; inTurn: LimitFunction }>();

const refusal = z.object({ problem: problemSchema });

/** Runs a job in another process. Readers start on first use, and never keep a program alive. */
export function inReader<Name extends Task, Reply>(
  { task, given, seconds }: Job<Name>,
  reply: z.ZodType<Reply>,
): Promise<Reply> {
  const lane = lanes.get(task) ?? { pool: startPool(READERS[task]), inTurn: pLimit(READERS[task]) };
  lanes.set(task, lane);

  return lane.inTurn(async () => {
    const pool = await lane.pool;
    const timeUp = startTimeLimit(seconds);
    try {
      const options = { filename: TASKS_FILE, name: task, signal: timeUp.signal };
      return reply.parse(await pool.run(given, options));
    } catch (error) {
      const refused = refusal.safeParse(error).data;
      if (refused) throw errorFrom(refused.problem);
      if (timeUp.signal.aborted) throw tooDemanding(`takes more than ${seconds} seconds to read`);
      // A reader's own errors arrive as plain objects, which the log would not describe.
      if (!(error instanceof Error)) throw Object.assign(new Error(), error);
      if (error.message !== 'Worker exited unexpectedly') throw error;
      throw tooDemanding(`needs more than ${MEMORY_MB} MB of memory, or crashed its reader`);
    } finally {
      clearInterval(timeUp.timer);
    }
  });
}

function tooDemanding(cause: string): RelayError {
  const suggestion = 'Read it yourself, or ask the sender for a simpler copy.';
  return new RelayError('too_large', `The mail or file ${cause}.`, suggestion);
}
