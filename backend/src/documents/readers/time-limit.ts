import { SECOND } from '../../support/index.ts';

const TICK = SECOND / 4;

/** Counts ticks and not the clock, so that time spent frozen is never blamed on a file. */
export function startTimeLimit(seconds: number) {
  const timeUp = new AbortController();
  let left = seconds * SECOND;
  const timer = setInterval(
    () => {
      left -= TICK;
      if (left <= 0) timeUp.abort();
    },
    Math.min(TICK, left),
  );
  return { signal: timeUp.signal, timer };
}
