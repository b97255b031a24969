import { execa } from 'execa';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { build, CLI_ENTRY } from '../../bin/lib/build.js';
import { freePort } from '../../src/stack/index.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const relay = useRelay();
const [example] = EXAMPLES;
beforeAll(() => build('backend'));

/** Sends SIGTERM to `relay serve` while it has a model call in flight. */
async function stopMidCall(seconds) {
  const port = await freePort();
  const env = { ...relay.environment, RELAY_PORT: `${port}`, RELAY_SHUTDOWN_SECONDS: `${seconds}` };
  const backend = execa(process.execPath, [CLI_ENTRY, 'serve'], {
    env,
    extendEnv: false,
    reject: false,
    forceKillAfterDelay: false,
  });
  onTestFinished(() => backend.kill('SIGKILL'));
  const url = `http://127.0.0.1:${port}`;
  const readiness = async () => (await fetch(`${url}/readyz`)).status;
  await expect.poll(readiness).toBe(200);

  const run = await startRun(relay, example);
  const { promise: until, resolve: answer } = Promise.withResolvers();
  onTestFinished(answer);
  relay.sim.model.script(run.reference, { kind: 'gate', until });
  const asking = relay.api(example, url).ai(example.ai, run.id);
  const asked = asking.catch(() => 'cut off');
  await expect.poll(run.modelCalls).toHaveLength(1);
  backend.kill('SIGTERM');
  return { backend, run, readiness, answer, asked };
}

test('on SIGTERM, a call in flight is recorded and answered before the process ends', async () => {
  const { backend, run, readiness, answer, asked } = await stopMidCall(50);
  await expect.poll(readiness).toBe(503);
  answer();
  expect((await asked).outcome).toBe('usable');
  expect((await backend).exitCode).toBe(0);
  expect([(await run.ai()).outcome, run.modelCalls().length]).toEqual(['usable', 1]);
});

test('a call that outlasts the limit does not keep the process up', async () => {
  const { backend, asked } = await stopMidCall(0.2);
  const { exitCode, stderr } = await backend;
  expect([exitCode, await asked]).toEqual([1, 'cut off']);
  expect(stderr).toContain('RELAY_SHUTDOWN_SECONDS');
});
