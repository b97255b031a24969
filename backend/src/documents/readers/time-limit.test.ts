import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startTimeLimit } from './time-limit.ts';

test('time spent frozen does not use up the limit, which still ends', async () => {
  const { signal, timer } = startTimeLimit(1);
  onTestFinished(() => clearInterval(timer));

  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);
  await sleep(1);

  expect(signal.aborted).toBe(false);
  await once(signal, 'abort');
});
