import { Worker, workerData } from 'node:worker_threads';

export const MEMORY_MB = 1024;

const ROLE = 'watchdog';

/** Makes this process a reader: silent, and ended only by its pool or by its own excess. */
export function becomeReader(): void {
  // Libraries print what they stumble on, which can be a document's words.
  process.stdout.write = process.stderr.write = () => true;
  // A signal to the backend's whole group must not look like a file that crashed its reader.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
  new Worker(new URL(import.meta.url), { workerData: ROLE }).unref();
}

// A thread of its own, because a parser that is swallowing memory does not yield.
if (workerData === ROLE) {
  const backend = process.ppid;
  setInterval(() => {
    const isOver = process.memoryUsage.rss() > MEMORY_MB * 2 ** 20;
    if (isOver || process.ppid !== backend) process.kill(process.pid, 'SIGKILL');
  }, 25);
}
