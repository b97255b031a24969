import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, expect, test } from 'vitest';

const MAKE = `
  import { appendFileSync, mkdirSync } from 'node:fs';
  import { setTimeout as sleep } from 'node:timers/promises';
  const [module, source, ending] = process.argv.slice(1);
  const { makeOnce } = await import(module);
  await makeOnce({ folder: 'made', source, doing: 'Making' }, async () => {
    mkdirSync('made', { recursive: true });
    appendFileSync('attempts', source);
    await sleep(200);
    if (ending === 'killed') process.kill(process.pid, 'SIGKILL');
    if (ending === 'failed') throw new Error('No space left');
  });`;

let cwd;
beforeEach(async () => {
  cwd = await mkdtemp(join(tmpdir(), 'relay-make-'));
});
afterEach(() => rm(cwd, { recursive: true }));

const module = join(import.meta.dirname, '../../bin/lib/make-once.js');
const make = (...args) => execa('node', ['-e', MAKE, module, ...args], { cwd });
const attempts = () => readFile(join(cwd, 'attempts'), 'utf8');

test('processes that arrive together do the work once, with nothing on standard output', async () => {
  const results = await Promise.all([make('a'), make('a'), make('a')]);

  expect(await attempts()).toBe('a');
  expect(results.map(({ stdout }) => stdout)).toEqual(['', '', '']);
});

test('work is done again only when its source changes', async () => {
  for (const source of ['a', 'a', 'b', 'b']) await make(source);

  expect(await attempts()).toBe('ab');
});

test.each(['killed', 'failed'])('work that %s is never taken as finished', async (ending) => {
  await make('a');
  await expect(make('b', ending)).rejects.toThrow();

  await Promise.all([make('a'), make('a')]);

  expect(await attempts()).toBe('aba');
});
