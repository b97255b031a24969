import { expect, test } from 'vitest';
import { EXAMPLES } from '../support/examples.ts';
import { startRun } from '../support/flow.ts';
import { startNetwork, useBackend } from './support/backend.ts';
import { intake } from './support/canvas.ts';
import { execute } from './support/engine.ts';
import { mailItem } from './support/workshop.ts';

const share = { items: 1, bytes: 2 ** 20 };
const relay = useBackend({ server: { limits: { client: share, backend: share } } });

test('a node waits for a busy backend for longer than it would for one that is down', async () => {
  const slow = await startRun(relay, EXAMPLES[0]);
  const gate = Promise.withResolvers();
  relay.sim.model.script(slow.reference, { kind: 'gate', until: gate.promise });
  const answered = slow.ai();
  await expect.poll(slow.modelCalls).toHaveLength(1);

  const statuses = [];
  const network = await startNetwork(relay.url, async ({ forward }) => {
    const reply = await forward();
    if (statuses.push(reply.status) === 2) gate.resolve();
    return reply;
  });
  const take = (retryFor) =>
    execute(
      relay.credential('fernoak', network.url),
      [mailItem()],
      [intake('inbox', { parameters: { options: { retryFor } } })],
    );
  expect((await take(0)).error.description).toContain('client_busy');
  // Retry-After alone is longer than this node waits for an outage.
  expect((await take(1)).counts('Intake')).toEqual([1, 0, 0]);
  expect(statuses.slice(0, 2)).toEqual([429, 429]);
  await answered;
});
