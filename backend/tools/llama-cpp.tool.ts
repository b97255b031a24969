// Runs the local provider against the llama-server on PATH, with a generated model. The weights are
// random, so this shows that the protocol and the schema work, and nothing about quality.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import getPort from 'get-port';
import { beforeAll, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { newReference } from '../test/support/examples.ts';
import { useRelay } from '../test/support/flow.ts';
import { tinyModel } from './tiny-gguf.ts';

const relay = useRelay();
const [CONTEXT, RUNS] = [4096, 20];
const port = await getPort({ host: '127.0.0.1' });
const origin = `http://127.0.0.1:${port}`;

beforeAll(async () => {
  const { all: version } = await execa({ all: true })`llama-server --version`;
  const folder = await mkdtemp(join(tmpdir(), 'relay-llama-'));
  const model = join(folder, 'tiny.gguf');
  await writeFile(model, tinyModel());
  console.log(`llama.cpp ${/version: .*/.exec(version)}, a model of ${tinyModel().length} bytes`);
  const server = execa({ reject: false })`llama-server --model ${model} --alias tiny
    --host 127.0.0.1 --port ${port} --api-key ${relay.sim.token} --ctx-size ${CONTEXT}
    --parallel 1 --threads 1 --chat-template chatml`;
  const isUp = () =>
    fetch(`${origin}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await isUp())) {
    const ended = await Promise.race([server, new Promise((resolve) => setTimeout(resolve, 200))]);
    if (ended) throw new Error(ended.stderr);
  }
  return async () => {
    server.kill();
    await server;
    await rm(folder, { recursive: true });
  };
});

const CLOSED_FIELDS = {
  topic: { type: 'choice', options: { fees: 'About money.', term: 'About duration.' } },
  unusual: { type: 'boolean' },
  renews: { type: 'boolean', optional: true },
};

/** Applies a client whose one provider is the server, and gives each run's recorded calls. */
async function ask(texts, { output = CLOSED_FIELDS, secret = 'model_key' } = {}) {
  const price = { input: 1, output: 2 };
  // The context is overstated, so that it is the server that refuses a long prompt.
  const llama = { kind: 'local', url: `${origin}/v1`, secret, context_tokens: 100_000, price };
  const read = {
    kind: 'ai',
    prompt: 'read.md',
    model: 'tiny',
    max_tokens: 256,
    attempts: 1,
    output,
  };
  await relay.apply({
    'client.yaml': stringify({ client: 'trial', name: 'Trial', providers: { llama } }),
    'read.md': 'Read the clause.',
    'processes/clauses.yaml': stringify({
      process: 'clauses',
      input: { text: { type: 'text' } },
      steps: { read, sign: { kind: 'signoff', of: 'read' } },
    }),
  });
  const api = relay.api({ slug: 'trial', process: 'clauses' });
  const taken = await api.intake(texts.map((text) => ({ key: newReference(), input: { text } })));
  const ids = taken.map((result) => result.relay.run);
  await api.ai('read', ids);
  return relay.sql('select * from ai_calls where run_id = any($1)', [ids]);
}

const clauses = (length) => Array.from({ length }, (_, days) => `Fees are due in ${days} days.`);

function tally(title, calls) {
  const groups = Map.groupBy(calls, ({ outcome, reason }) => reason ?? outcome);
  console.log(`${title}: ${[...groups].map(([name, all]) => `${all.length} ${name}`).join(', ')}`);
}

test('every answer fits the schema, and is metered', async () => {
  const calls = await ask(clauses(RUNS));
  tally('With the schema', calls);
  expect(calls.map(({ outcome }) => outcome)).toEqual(Array(RUNS).fill('answered'));
  for (const call of calls) {
    expect(call).toMatchObject({ model: 'tiny', region: 'local' });
    expect(call.output_tokens).toBeGreaterThan(0);
    const prompt = call.input_tokens + call.cache_read_tokens;
    expect(Math.round(call.cost_usd * 1e6)).toBe(prompt + 2 * call.output_tokens);
  }
});

test('without the schema the same model writes no JSON', async () => {
  // Any printable text. The server fails on random bytes that are not UTF-8.
  const grammar = 'root ::= [ -~]+';
  for (const content of clauses(5)) {
    const response = await fetch(`${origin}/completion`, {
      method: 'POST',
      headers: { authorization: `Bearer ${relay.sim.token}` },
      body: JSON.stringify({ prompt: `Answer in JSON. ${content}`, n_predict: 64, grammar }),
    });
    expect((await response.json()).content).not.toMatch(/^\s*\{\s*"/);
  }
});

test('an answer that runs out of tokens is cut off', async () => {
  const fields = Array.from({ length: 20 }, (_, index) => [
    `question_${index}`,
    { type: 'boolean' },
  ]);
  const calls = await ask(clauses(1), { output: Object.fromEntries(fields) });
  tally('Too few tokens', calls);
  expect(calls).toMatchObject([{ reason: 'cut_off', output_tokens: 256 }]);
});

test('a prompt that outgrows the context is refused by name', async () => {
  const calls = await ask(['Fees are due. '.repeat(CONTEXT / 8)]);
  tally('Too long', calls);
  expect(calls).toMatchObject([{ reason: 'input_too_long', cost_usd: '0' }]);
});

test('a wrong key is told from an outage', async () => {
  relay.environment.RELAY_SECRET_TRIAL__WRONG = 'wrong';
  const calls = await ask(clauses(1), { secret: 'wrong' });
  tally('Wrong key', calls);
  expect(calls).toMatchObject([{ reason: 'provider_key_refused' }]);
});
