import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, RelayError, SECOND, systemCodeOf } from '../support/index.ts';

const PATIENCE = MINUTE;
const PAUSE = SECOND / 4;

// SQL states for a broken connection and a server that is stopping, starting or full;
// then the system's own codes. The driver gives a dropped connection no code, only these words.
const OUTAGE_CODE = /^(08...|57P0.|53300|E[A-Z_]+)$/;
const OUTAGE_WORDS = /^Connection terminated|^timeout exceeded|is not queryable$/;

export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof RelayError) return false;
  return OUTAGE_CODE.test(systemCodeOf(error) ?? '') || OUTAGE_WORDS.test(error.message);
}

/** Tries for up to a minute, which outlasts a restart of PostgreSQL. */
export async function keepTrying<Result>(work: () => Promise<Result>): Promise<Result> {
  const giveUpAt = performance.now() + PATIENCE;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || performance.now() > giveUpAt) throw error;
    }
    await sleep(PAUSE);
  }
}
