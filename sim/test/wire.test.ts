import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { ask, closed, question, simulator, textOf } from './harness.ts';

const base = question('I would like to place an order.');
const withField = (field) => question('Hello', closed({ field }));
const many = (count, field) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, field]));
const nullable = { anyOf: [{ type: 'string' }, { type: 'null' }] };
const cached = (text, ttl) => ({ type: 'text', text, cache_control: { type: 'ephemeral', ttl } });

test('answers the SDK with a message, a request id and usage', async () => {
  const sim = await simulator();
  const message = await ask(sim, { ...base, inference_geo: 'us' });
  expect(message).toMatchObject({
    type: 'message',
    model: 'claude-opus-5',
    stop_reason: 'end_turn',
  });
  expect(message._request_id).toMatch(/^req_/);
  expect(message.usage.inference_geo).toBe('us');
  expect(sim.model.calls).toMatchObject([
    {
      status: 200,
      delivered: true,
      usable: true,
      usage: message.usage,
      answer: JSON.parse(textOf(message)),
    },
  ]);
});

test("takes the schema that the SDK's zod helper makes", async () => {
  const sim = await simulator();
  const shape = z.object({ kind: z.enum(['order', 'other']), note: z.string().nullable() });
  const message = await ask(sim, { ...base, output_config: { format: zodOutputFormat(shape) } });
  expect(shape.parse(JSON.parse(textOf(message))).kind).toBe('order');
});

describe('refuses', () => {
  test.each([
    ['temperature', { ...base, temperature: 0 }],
    ['top_k', { ...base, top_k: 1 }],
    ['does not stream', { ...base, stream: true }],
    ['prefill', { ...base, messages: [...base.messages, { role: 'assistant', content: '{' }] }],
    ['non-whitespace', { ...base, messages: [{ role: 'user', content: ' ' }] }],
    ['inference_geo', { ...base, inference_geo: 'eu' }],
    ['inference_geo', { ...base, model: 'claude-haiku-4-5', inference_geo: 'us' }],
    ['thinking', { ...base, model: 'claude-opus-5-6', thinking: { type: 'disabled' } }],
    ['max_tokens', { ...base, max_tokens: 0 }],
    ['max_tokens', { ...base, max_tokens: 128_001 }],
    ['too long', { ...question('word '.repeat(170_000)), model: 'claude-haiku-4-5' }],
    ['breakpoints', { ...base, system: Array(5).fill(cached('Rule.')) }],
    ['response_format', { ...base, response_format: {} }],
    ['maxLength', withField({ type: 'string', maxLength: 5 })],
    ['minimum', withField({ type: 'number', minimum: 0 })],
    ['oneOf', withField({ oneOf: [{ type: 'string' }] })],
    ['minItems', withField({ type: 'array', items: { type: 'string' }, minItems: 2 })],
    ['format', withField({ type: 'string', format: 'postcode' })],
    ['pattern', withField({ type: 'string', pattern: '(?=a)' })],
    ['additionalProperties', withField({ type: 'object', properties: {} })],
    ['beside', withField({ type: 'string', ...nullable })],
    ['Recursive', withField({ $ref: '#' })],
    ['local definition', withField({ $ref: '#/$defs/absent' })],
    ['optional', withField({ ...closed(many(25, { type: 'string' })), required: [] })],
    ['union', withField(closed(many(17, nullable)))],
  ])('with a 400 that says "%s"', async (reason, params) => {
    const sim = await simulator();
    const error = await ask(sim, params).catch((thrown) => thrown);
    expect(error.status).toBe(400);
    expect(error.error).toEqual({
      type: 'error',
      error: { type: 'invalid_request_error', message: expect.stringContaining(reason) },
      request_id: error.requestID,
    });
    expect(sim.model.calls).toMatchObject([{ status: 400, usable: false, usage: null }]);
  });

  test('nothing at the limits themselves', async () => {
    const sim = await simulator();
    await ask(sim, withField({ ...closed(many(24, { type: 'string' })), required: [] }));
    await ask(sim, withField(closed(many(16, nullable))));
    expect(sim.model.calls.map((call) => call.usable)).toEqual([true, true]);
  });

  test('a wrong key, an unknown model, a missing version and broken JSON', async () => {
    const sim = await simulator();
    await expect(ask({ ...sim, token: 'wrong' }, base)).rejects.toMatchObject({
      status: 401,
      type: 'authentication_error',
    });
    await expect(ask(sim, { ...base, model: 'claude-imagined' })).rejects.toMatchObject({
      status: 404,
      type: 'not_found_error',
    });
    await expect(ask(sim, base, { headers: { 'anthropic-version': null } })).rejects.toThrow(
      'anthropic-version',
    );
    const broken = await fetch(`${sim.url}/anthropic/v1/messages`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{',
    });
    expect(await broken.json()).toMatchObject({ error: { type: 'invalid_request_error' } });
  });
});

describe('prompt caching', () => {
  const rules = 'Rule. '.repeat(400);

  test('writes a long prefix once and then reads it, apart from the input tokens', async () => {
    const sim = await simulator();
    const params = { ...base, system: [cached(rules, '1h')] };
    const plain = (await ask(sim, { ...base, system: rules })).usage;
    const first = (await ask(sim, params)).usage;
    const second = (await ask(sim, params)).usage;
    const prefix = first.cache_creation.ephemeral_1h_input_tokens;
    expect(first).toMatchObject({
      cache_creation_input_tokens: prefix,
      cache_read_input_tokens: 0,
    });
    expect(second).toMatchObject({
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: prefix,
    });
    expect(prefix).toBeGreaterThan(600);
    expect(second.input_tokens + prefix).toBe(plain.input_tokens);
  });

  test("ignores a prefix below the model's minimum", async () => {
    const sim = await simulator();
    const { usage } = await ask(sim, {
      ...base,
      model: 'claude-sonnet-5',
      system: [cached(rules)],
    });
    expect(usage.cache_creation_input_tokens).toBe(0);
  });
});
