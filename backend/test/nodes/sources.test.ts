import { afterEach, expect, test } from 'vitest';
import { cvText, newReference } from '../support/examples.ts';
import { startNetwork, useBackend } from './support/backend.ts';
import { intake } from './support/canvas.ts';
import { execute } from './support/engine.ts';

const relay = useBackend();
afterEach(() => {
  relay.sim.drop.reset();
  for (const { name } of relay.sim.drop.list('applications')) {
    relay.sim.drop.remove('applications', name);
  }
});

function apply() {
  const application = newReference();
  const fields = { application, name: 'Alex Sample', email: 'alex@mail.example' };
  const name = `${application} Alex Sample.txt`;
  relay.sim.drop.put('applications', { name, text: cvText(application), fields });
  return name;
}

function look({ url, ...settings } = {}) {
  const node = intake('screening', { parameters: { source: 'documents' }, ...settings });
  return execute(relay.credential('brightline', url), [{ json: {} }, { json: {} }], [node]);
}

test('Intake asks until it has every new document, once for all its items, and names none', async () => {
  apply();
  const { url, requests } = await startNetwork(relay.url, async ({ number, forward }) => {
    const reply = await (await forward()).json();
    if (number === 1) apply();
    return Response.json({ ...reply, more: number === 1 });
  });
  const [work] = (await look({ url })).outputs('Intake');
  expect(new Set(work.map((item) => item.relay.run)).size).toBe(2);
  expect([work.length, requests.length]).toEqual([2, 2]);
  expect(JSON.stringify(work)).not.toMatch(/Alex|payroll/);
  expect((await look()).outputs('Intake').flat()).toEqual([]);
});

test('a document that cannot be fetched holds up no other, then fails alone, then is taken', async () => {
  relay.sim.drop.always(apply(), { kind: 'error', status: 403 });
  apply();
  expect((await look()).outputs('Intake').flat()).toHaveLength(1);
  const { error } = await look();
  expect(error.message).toContain('403');
  expect(error.message + error.description).not.toContain('Alex');
  relay.sim.drop.reset();
  expect((await look()).outputs('Intake')[0]).toHaveLength(1);
});

test('under Continue, a failure never leaves as work', async () => {
  relay.sim.drop.always(apply(), { kind: 'error', status: 403 });
  apply();
  const [work, , setAside] = (await look({ onError: 'continueRegularOutput' })).outputs('Intake');
  expect(work).toHaveLength(1);
  expect(setAside.map((item) => item.relay.accepted)).toEqual([false]);
});
