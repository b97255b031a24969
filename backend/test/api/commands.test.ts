import { expect, test } from 'vitest';
import { packageFile } from '../../src/support/index.ts';
import { command as runCommand } from '../support/command.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const relay = useRelay();
const [INBOX] = EXAMPLES;

const command = async (line) => (await runCommand(relay, ...line.split(' '))).text;

test('replay previews unless told --yes, and finds a run by its reference', async () => {
  const run = await startRun(relay, INBOX);
  relay.sim.model.script(run.reference, ...Array(3).fill({ kind: 'prose' }));
  await run.ai();
  expect(await command('replay fernoak')).toMatch(
    /would be replayed: 1\n.*Sort the enquiry: redo 1/,
  );
  expect((await run.row()).attention).toBe('invalid');
  const replayed = await command(`replay fernoak --key ${run.reference} --yes --json`);
  expect(JSON.parse(replayed)).toMatchObject({ replayed: true, runs: 1 });
  expect(await run.ai()).toMatchObject({ outcome: 'usable' });
  await expect(command('replay fernoak --since yesterday')).rejects.toThrow('Give a date');
  await expect(command('replay nobody')).rejects.toThrow('no such client');
});

test('stop and resume are audited, and the log verifies', async () => {
  const run = await startRun(relay, INBOX);
  await command('stop fernoak inbox');
  expect(await run.ai()).toMatchObject({ reason: { code: 'stopped' } });
  await command('resume fernoak inbox');
  expect(await run.ai()).toMatchObject({ outcome: 'usable' });
  expect(await relay.sql("select from audit_entries where action like 'process.%'")).toHaveLength(
    2,
  );
  expect(await command('audit verify')).toMatch(/fernoak: \d+ entries, intact/);
  await relay.sql("update audit_heads set seal = ''");
  await expect(command('audit verify')).rejects.toThrow('are missing');
});

test('a key that is created works until it is revoked', async () => {
  const { id, secret } = JSON.parse(await command('keys create fernoak --scopes Intake --json'));
  expect((await relay.request(secret, 'GET', '/v1/me')).body.scopes).toEqual(['intake']);
  await command(`keys revoke ${id}`);
  expect((await relay.request(secret, 'GET', '/v1/me')).status).toBe(401);
});

test('applying a folder again changes nothing', async () => {
  const printed = await command(`apply ${packageFile('..', 'workflows', 'fernoak')}`);
  expect(printed).toBe(
    'fernoak: policy, version 1, is unchanged.\nfernoak: inbox, version 1, is unchanged.',
  );
});
