import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { realisticBehaviour } from '../records/behaviours.ts';
import { randomFor } from '../support/random.ts';
import { eventually, simulator, write } from './harness.ts';

const note = { note: 'ENQ-1' };

test('duplicates exactly the writes that have no key', async () => {
  const sim = await simulator();
  let run = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom('a', 'b', undefined)), async (keys) => {
      const collection = `crm${run++}`;
      const responses = await Promise.all(keys.map((key) => write(sim, collection, note, { key })));
      const ids = await Promise.all(responses.map(async (each) => (await each.json()).id));
      const keyed = keys.filter(Boolean);
      expect(sim.records.list(collection)).toHaveLength(
        keys.length - keyed.length + new Set(keyed).size,
      );
      expect(new Set(ids)).toEqual(new Set(sim.records.list(collection).map(({ id }) => id)));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('a key gives 409 while under way, 422 for another payload, then the stored result', async () => {
  const sim = await simulator();
  const gate = Promise.withResolvers();
  sim.records.script('ENQ-1', { kind: 'gate', until: gate.promise });
  const first = write(sim, 'crm', note, { key: 'k' });
  await eventually(() => expect(sim.records.list('crm')).toHaveLength(1));
  await write(sim, 'crm', note, { key: 'k' });
  await write(sim, 'crm', { note: 'changed' }, { key: 'k' });
  gate.resolve();
  const stored = await (await first).json();
  expect(await (await write(sim, 'crm', note, { key: 'k' })).json()).toEqual(stored);
  expect(sim.records.requests.map(({ status }) => status)).toEqual([201, 409, 422, 201]);
  expect(sim.records.list('crm')).toEqual([{ id: stored.id, body: note, key: 'k' }]);
});

test('a collection can ignore keys until reset', async () => {
  const sim = await simulator();
  sim.records.ignoreKeys('crm');
  await write(sim, 'crm', note, { key: 'k' });
  await write(sim, 'crm', note, { key: 'k' });
  sim.records.reset();
  await write(sim, 'crm', note, { key: 'k' });
  expect(sim.records.list('crm')).toHaveLength(2);
});

test('upserts by reference, and lists as JSON', async () => {
  const sim = await simulator();
  expect((await write(sim, 'crm/r1', note, { method: 'PUT' })).status).toBe(201);
  expect((await write(sim, 'crm/r1', { note: 'new' }, { method: 'PUT' })).status).toBe(200);
  const listed = await write(sim, 'crm', undefined, { method: 'GET' });
  expect(await listed.json()).toMatchObject([{ reference: 'r1', body: { note: 'new' } }]);
});

test('refuses a wrong token and a body that is no object', async () => {
  const sim = await simulator();
  const stranger = { ...sim, token: 'wrong' };
  expect((await write(stranger, 'crm', note)).status).toBe(401);
  expect((await write(stranger, 'crm', undefined, { method: 'GET' })).status).toBe(401);
  expect((await write(sim, 'crm', [])).status).toBe(400);
  expect(sim.records.list('crm')).toEqual([]);
});

test.each([
  [{ kind: 'error', status: 429, retryAfter: 2 }, 429, 0],
  [{ kind: 'redirect' }, 307, 0],
  [{ kind: 'commit_then_error' }, 500, 1],
  [{ kind: 'commit_then_drop' }, undefined, 1],
])('%j answers %s and leaves %i records', async (behaviour, status, records) => {
  const sim = await simulator();
  sim.records.script(/crm.*ENQ-1/, behaviour);
  expect((await write(sim, 'drafts', note)).status).toBe(201);
  const response = await write(sim, 'crm', note, { key: 'k' }).catch(() => undefined);
  expect(response?.status).toBe(status);
  expect(Number(response?.headers.get('retry-after') ?? 0)).toBe(behaviour.retryAfter ?? 0);
  expect(sim.records.list('crm')).toHaveLength(records);
  expect((await write(sim, 'crm', note, { key: 'k' })).status).toBe(201);
  expect(sim.records.list('crm')).toHaveLength(1);
});

test('realistic faults fail some writes uncommitted and hang on others after committing', async () => {
  const sim = await simulator({ faults: 'realistic' });
  const writes = Array.from({ length: 300 }, (_, number) =>
    write(sim, 'crm', { number }).catch(() => 'hung'),
  );
  await eventually(() => expect(sim.records.requests).toHaveLength(300));
  await sim.close();
  await Promise.all(writes);
  const statuses = sim.records.requests.map(({ status }) => status);
  const failed = statuses.filter((status) => status >= 400).length;
  expect(new Set(statuses)).toEqual(new Set([201, 429, 500, 503, null]));
  expect(sim.records.list('crm')).toHaveLength(300 - failed);
});

test('realistic faults come at the stated rates', () => {
  const kinds = Array.from({ length: 20_000 }, (_, n) => realisticBehaviour(randomFor(n))?.kind);
  const share = (kind) => kinds.filter((each) => each === kind).length / kinds.length;
  expect(share('error')).toBeCloseTo(1 / 15, 2);
  expect(share('commit_then_hang')).toBeCloseTo(14 / 15 / 25, 2);
});
