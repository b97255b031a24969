import { expect, test } from 'vitest';
import { command as runCommand } from '../support/command.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const relay = useRelay();
const [{ slug }] = EXAMPLES;

async function command(words, more = {}) {
  const environment = { ...relay.environment, ...more };
  return (await runCommand({ environment }, ...words.split(' '), '--json')).json;
}

test('hold add, list and release, with a rotation between them', async () => {
  const run = await startRun(relay, EXAMPLES[0]);
  const hold = await command(`hold add ${slug} --run ${run.id} --reason dispute`);
  expect(hold).toMatchObject({ runId: run.id, reason: 'dispute' });
  expect(await command(`keys rotate ${slug}`)).toEqual({ client: slug, runs: 1, resumed: false });
  expect(await command(`hold list ${slug}`)).toEqual({ holds: [hold] });
  await expect(command(`hold release ${slug} first`)).rejects.toThrow('no such hold');
  await command(`hold release ${slug} ${hold.id}`);
  expect(await command(`hold list ${slug}`)).toEqual({ holds: [] });
});

test('keys change-master takes only a long, new key', async () => {
  const change = (key) => command('keys change-master', { RELAY_NEW_MASTER_KEY: key });
  for (const bad of ['', 'short', relay.environment.RELAY_MASTER_KEY]) {
    await expect(change(bad)).rejects.toThrow('RELAY_NEW_MASTER_KEY');
  }
  const RELAY_MASTER_KEY = 'another master key that only tests use';
  expect(await change(RELAY_MASTER_KEY)).toEqual({ changed: true });
  await expect(command(`hold list ${slug}`)).rejects.toThrow('another master key');
  expect(await command(`hold list ${slug}`, { RELAY_MASTER_KEY })).toEqual({ holds: [] });
});
