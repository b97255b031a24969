import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../support/index.ts';

const INTERVAL = 500;

/** Runs a pass again and again until stopped, with no pause while it says that there is more. */
export async function repeat(
  job: string,
  pass: () => Promise<boolean>,
  { log, signal }: { log: Log; signal: AbortSignal },
): Promise<void> {
  let wasFailing = false;
  while (!signal.aborted) {
    try {
      const hasMore = await pass();
      wasFailing = false;
      if (hasMore) continue;
    } catch (fault) {
      if (!wasFailing) log.error({ job, fault }, 'a background job is failing');
      wasFailing = true;
    }
    await sleep(INTERVAL, undefined, { signal }).catch(() => undefined);
  }
}
