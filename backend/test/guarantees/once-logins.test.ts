import { beforeAll, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/support/index.ts';
import { depotFiles, placeOrder } from '../support/depot.ts';
import { useRelay } from '../support/flow.ts';

const relay = useRelay();
const KINDS = { header: 'header', basic: 'basic', oauth2: 'oauth2', oauth2_body: 'oauth2' };
beforeAll(async () => {
  await relay.apply(depotFiles());
  for (const [to, kind] of Object.entries(KINDS)) relay.sim.records.requireAuth(to, kind);
});

const write = async (to) => (await placeOrder(relay, to)).write();

test.for(Object.keys(KINDS))('a target takes %s, and no secret is logged', async (to) => {
  expect(await write(to)).toMatchObject({ outcome: 'written' });
  for (const secret of [relay.sim.token, ...relay.sim.records.tokens.issued]) {
    expect(relay.logLines.join()).not.toContain(secret);
  }
});

test('writes share one token, which is replaced before it expires', async () => {
  const { issued } = relay.sim.records.tokens;
  relay.advance(HOUR);
  const before = issued.length;
  await Promise.all(Array.from({ length: 10 }, () => write('oauth2')));
  await write('oauth2');
  expect(issued).toHaveLength(before + 1);
  relay.advance(58 * MINUTE);
  await write('oauth2');
  expect(issued).toHaveLength(before + 2);
});

test('a revoked token is replaced at once', async () => {
  await write('oauth2');
  relay.sim.records.tokens.revokeAll();
  const run = await placeOrder(relay, 'oauth2');
  expect(await run.write()).toMatchObject({ outcome: 'written' });
  expect(run.sends().map(({ status }) => status)).toEqual([401, 201]);
});

test.for([{ kind: 'drop' }, { kind: 'error', status: 500 }, { kind: 'error', status: 401 }])(
  'a token failure (%o) leaves no doubt, even where the target offers nothing',
  async (behaviour) => {
    relay.advance(HOUR);
    relay.sim.records.tokens.always('', behaviour);
    const run = await placeOrder(relay, 'oauth2');
    expect(await run.write()).toMatchObject({ outcome: 'held', reason: { code: 'token_failed' } });
    expect(await run.row()).toMatchObject({ attention: null });
    relay.sim.records.tokens.reset();
    relay.advance(2 * MINUTE);
    expect(await run.write()).toMatchObject({ outcome: 'written' });
    expect(run.sends()).toHaveLength(1);
  },
);
