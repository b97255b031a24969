import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ask, question, simulator, write } from './harness.ts';

function get(sim, ...path) {
  const url = `${sim.url}/drop/${path.map(encodeURIComponent).join('/')}`;
  return fetch(url, { headers: { authorization: `Bearer ${sim.token}` } });
}

test('lists and serves files of any name, with a version that follows the content', async () => {
  const sim = await simulator();
  const name = 'Zoë & Co/50% #1?.txt';
  const listed = async () => (await (await get(sim, 'in')).json()).files;
  expect(await listed()).toEqual([]);

  sim.drop.put('in', { name, text: 'One', fields: { matter: 'MAT-1' }, names: ['Zoë'] });
  const first = await listed();
  expect(first).toEqual([{ name, version: expect.any(String), fields: { matter: 'MAT-1' } }]);
  expect(await (await get(sim, 'in', name)).text()).toBe('One');

  sim.drop.put('in', { name, bytes: Buffer.from('One'), fields: { matter: 'MAT-1' } });
  expect(await listed()).toEqual(first);
  sim.drop.put('in', { name, text: 'Two', fields: { matter: 'MAT-1' } });
  expect((await listed())[0].version).not.toBe(first[0].version);

  sim.drop.remove('in', name);
  expect((await get(sim, 'in', name)).status).toBe(404);
  expect((await fetch(`${sim.url}/drop/in`)).status).toBe(401);
});

test('fails as scripted, naming the file, and logs each request', async () => {
  const sim = await simulator();
  sim.drop.put('in', { name: 'Secret lease.txt', text: 'Terms' });
  sim.drop.script('Secret lease', { kind: 'error', status: 503 }, { kind: 'drop' });
  expect(await (await get(sim, 'in', 'Secret lease.txt')).text()).toContain('Secret lease.txt');
  await expect(get(sim, 'in', 'Secret lease.txt')).rejects.toThrow();
  await get(sim, 'in', 'Secret lease.txt');
  expect(sim.drop.requests.map(({ status }) => status)).toEqual([503, null, 200]);
});

test('fails now and then when faults are realistic', async () => {
  const sim = await simulator({ faults: 'realistic' });
  const responses = await Promise.all(Array.from({ length: 150 }, () => get(sim, 'in')));
  const failures = responses.filter(({ ok }) => !ok).length;
  expect(failures).toBeGreaterThan(2);
  expect(failures).toBeLessThan(25);
});

test('the page drops one more, and a restart keeps the folder and its numbering', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'relay-drop-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const stateFile = join(folder, 'state.jsonl');
  const another = (sim, headers) =>
    fetch(`${sim.url}/another/contracts`, { method: 'POST', headers });

  const first = await simulator({ stateFile });
  await another(first, {});
  expect(await (await another(first, {})).text()).toContain('The latest is MAT-102');
  expect((await another(first, { origin: 'https://other.example' })).status).toBe(403);
  first.drop.remove('contracts', first.drop.list('contracts')[1].name);

  const second = await simulator({ stateFile });
  await another(second, {});
  const matters = second.drop.list('contracts').map(({ fields }) => fields.matter);
  expect(matters).toEqual(['MAT-101', 'MAT-103']);
});

describe('the audit of a folder', () => {
  const options = {
    folder: 'in',
    collections: ['outcomes'],
    callsWith: 'CV',
    decided: ['APP-1'],
    withPerson: ['APP-12'],
  };
  const clean = { duplicates: 0, lost: 0, secondAnswers: 0, unexpected: 0, unsigned: 0, leaks: 0 };

  async function handledDay() {
    const sim = await simulator();
    sim.drop.put('in', { name: 'a', text: 'CV', reference: 'APP-1', names: ['Testwell'] });
    sim.drop.put('in', { name: 'b', text: 'CV', reference: 'APP-12', twinOf: 'APP-1' });
    sim.model.script('CV', { kind: 'thinking_first' }, { kind: 'prose' });
    for (const text of ['CV', 'CV', 'CV', 'Mail from Testwell']) await ask(sim, question(text));
    await write(sim, 'outcomes', { application: 'APP-1' });
    return sim;
  }

  test('passes twins that ask the same, and ignores other clients’ calls', async () => {
    const sim = await handledDay();
    const totals = { delivered: 2, modelCalls: 3, targetRecords: 1 };
    expect(sim.drop.audit(options)).toEqual({ ...clean, ...totals });
  });

  test.each([
    ['duplicates', (sim) => write(sim, 'outcomes', { again: 'APP-1' })],
    ['unsigned', (sim) => write(sim, 'outcomes', { application: 'APP-12' })],
    ['unexpected', (sim) => write(sim, 'outcomes', { application: 'APP-9' })],
    ['secondAnswers', (sim) => ask(sim, question('CV'))],
    ['leaks', (sim) => ask(sim, question('CV of\nTESTWELL'))],
    ['lost', (sim) => sim.drop.put('in', { name: 'c', text: 'CV', reference: 'APP-3' })],
  ])('counts %s', async (count, misstep) => {
    const sim = await handledDay();
    await misstep(sim);
    expect(sim.drop.audit(options)).toMatchObject({ ...clean, [count]: 1 });
  });
});
