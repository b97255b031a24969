import { APIConnectionError } from '@anthropic-ai/sdk';
import { expect, test } from 'vitest';
import { ask, eventually, question, simulator, textOf } from './harness.ts';

const order = question('Please place my order.');

async function scripted(...behaviours) {
  const sim = await simulator();
  sim.model.script('order', ...behaviours);
  return sim;
}

test.each([
  [{ kind: 'prose' }, /^Certainly/, 'end_turn'],
  [{ kind: 'text', text: '{}' }, /^\{\}$/, 'end_turn'],
  [{ kind: 'cut_off' }, /^\{[^}]+$/, 'max_tokens'],
  [{ kind: 'unlisted_category' }, /"category":"something_unlisted"/, 'end_turn'],
  [{ kind: 'wrong_case' }, /"category":"Order"/, 'end_turn'],
  [{ kind: 'too_long' }, /"summary":".{600}/, 'end_turn'],
  [{ kind: 'invented_placeholder' }, /\[PERSON_9999\]/, 'end_turn'],
  [{ kind: 'answer', value: { extra: 1 } }, /"extra":1/, 'end_turn'],
  [{ kind: 'stop', reason: 'pause_turn' }, /^\{/, 'pause_turn'],
  [{ kind: 'stop', reason: 'refusal', category: 'bio' }, /^$/, 'refusal'],
])('%j is unusable, and normal service follows', async (behaviour, text, stopReason) => {
  const sim = await scripted(behaviour);
  const message = await ask(sim, order);
  await ask(sim, order);
  expect(textOf(message)).toMatch(text);
  expect(message.stop_reason).toBe(stopReason);
  expect(message.stop_details?.category).toBe(behaviour.category);
  expect(sim.model.calls.map((call) => call.usable)).toEqual([false, true]);
  expect(sim.model.secondAnswers()).toBe(0);
});

test('a merged answer, thinking first and exact usage stay usable', async () => {
  const usage = { input_tokens: 5, cache_creation_input_tokens: 1253, output_tokens: 200 };
  const sim = await scripted(
    { kind: 'answer', value: { confidence: 'low' } },
    { kind: 'thinking_first' },
    { kind: 'usage', usage },
  );
  expect(JSON.parse(textOf(await ask(sim, order)))).toMatchObject({
    category: 'order',
    confidence: 'low',
  });
  expect((await ask(sim, order)).content).toMatchObject([
    { type: 'thinking', thinking: '' },
    { type: 'text' },
  ]);
  expect((await ask(sim, order)).usage).toMatchObject({
    ...usage,
    cache_creation: { ephemeral_5m_input_tokens: 1253 },
  });
  expect(sim.model.calls.map((call) => call.usable)).toEqual([true, true, true]);
});

test('a small budget cuts an answer off', async () => {
  const message = await ask(await simulator(), { ...order, max_tokens: 5 });
  expect(message).toMatchObject({ stop_reason: 'max_tokens', usage: { output_tokens: 5 } });
});

test('errors carry their code, retry-after and, if told, the prompt', async () => {
  const sim = await scripted(
    {
      kind: 'error',
      status: 429,
      errorCode: 'ramp_limit_exceeded',
      retryAfter: 3,
      echoPrompt: true,
    },
    { kind: 'html_200' },
  );
  const error = await ask(sim, order).catch((thrown) => thrown);
  expect(error.headers.get('retry-after')).toBe('3');
  expect(error.error.error).toEqual({
    type: 'rate_limit_error',
    message: expect.stringContaining('Please place my order.'),
    details: { error_code: 'ramp_limit_exceeded' },
  });
  expect(await ask(sim, order)).toMatch(/^<!doctype html>/);
});

test('a standing behaviour yields to a script, spares other requests and ends on reset', async () => {
  const sim = await scripted({ kind: 'delay', ms: 1 });
  sim.model.always(/order/g, { kind: 'prose' });
  for (const params of [order, order, order, question('A quote')]) await ask(sim, params);
  sim.model.reset();
  await ask(sim, order);
  expect(sim.model.calls.map((call) => call.usable)).toEqual([true, false, false, true, true]);
  expect(sim.model.callsWith('quote')).toHaveLength(1);
});

test('an answer that never arrived is billed, and asking again is no second answer', async () => {
  const sim = await scripted({ kind: 'drop' }, { kind: 'hang' });
  await expect(ask(sim, order)).rejects.toThrow(APIConnectionError);
  const hanging = ask(sim, order).catch((error) => error);
  await eventually(() => expect(sim.model.calls).toHaveLength(2));
  await ask(sim, order);
  await sim.close();
  expect(await hanging).toBeInstanceOf(APIConnectionError);
  expect(sim.model.calls.map((call) => call.delivered)).toEqual([false, false, true]);
  expect(sim.model.calls[0].usage.output_tokens).toBeGreaterThan(0);
  expect(sim.model.secondAnswers()).toBe(0);
});

test('second answers include a race, and a retry that adds a block', async () => {
  const gate = Promise.withResolvers();
  const sim = await simulator();
  sim.model.always('order', { kind: 'gate', until: gate.promise });
  const racing = Promise.all([ask(sim, order), ask(sim, order)]);
  await eventually(() => expect(sim.model.peakConcurrency).toBe(2));
  expect(sim.model.calls.map((call) => call.status)).toEqual([null, null]);
  gate.resolve();
  await racing;
  expect(sim.model.secondAnswers()).toBe(1);

  const content = [...order.messages[0].content, { type: 'text', text: 'That was too long.' }];
  await ask(sim, { ...order, messages: [{ role: 'user', content }] });
  expect(sim.model.secondAnswers()).toBe(2);
  expect(sim.model.peakConcurrency).toBe(2);
});
