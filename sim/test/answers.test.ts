import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { formatExamples } from '../model/json-schema.ts';
import { ask, closed, confidence, question, simulator, textOf } from './harness.ts';

const answerTo = async (sim, ...args) => JSON.parse(textOf(await ask(sim, question(...args))));

test.each([
  ['I cancelled my order', 'order', 'high'],
  ['How much? A price, please', 'quote', 'high'],
  ['It arrived damaged', 'complaint', 'high'],
  ['Change my order and its delivery, and quote a price', 'order', 'medium'],
  ['It is damaged. What price is another?', 'quote', 'low'],
  ['Lovely weather', 'other', 'low'],
])('takes "%s" for %s with %s confidence', async (text, category, level) => {
  expect(await answerTo(await simulator(), text)).toMatchObject({ category, confidence: level });
});

test('words each answer differently, with only the placeholders it was given', async () => {
  const sim = await simulator();
  const schema = closed({
    reply: { type: 'string', description: 'At most 1200 characters.' },
    confidence,
  });
  const replies = new Set();
  for (let call = 0; call < 20; call++) {
    const answer = await answerTo(sim, { subject: 'A table', text: 'Thanks, [PERSON_2]' }, schema);
    expect(answer.confidence).toBe('high');
    expect(answer.reply.match(/\[.*?\]/g)).toEqual(['[PERSON_2]']);
    replies.add(answer.reply);
  }
  expect(replies.size).toBe(20);
});

test('takes dates and figures from the data, and gives null where there are none', async () => {
  const sim = await simulator();
  const orNull = (field) => ({ anyOf: [field, { type: 'null' }] });
  const schema = closed({
    due: orNull({ type: 'string', format: 'date' }),
    fee: orNull({ type: 'number' }),
  });
  expect(await answerTo(sim, 'By 2027-03-01 [PERSON_1] pays £4,500.50', schema)).toEqual({
    due: '2027-03-01',
    fee: 4500.5,
  });
  expect(await answerTo(sim, 'Nothing is agreed', schema)).toEqual({ due: null, fee: null });
});

test('answers any schema of the subset validly, as zod judges it', async () => {
  const sim = await simulator();
  const leaf = fc.oneof(
    fc
      .constantFrom('string', 'number', 'integer', 'boolean', 'null', ['string', 'null'])
      .map((type) => ({ type })),
    fc.constantFrom(...Object.keys(formatExamples)).map((format) => ({ type: 'string', format })),
    fc.uniqueArray(fc.string(), { minLength: 1 }).map((options) => ({ enum: options })),
    fc
      .integer({ min: 1, max: 600 })
      .map((n) => ({ type: 'string', description: `At most ${n} characters.` })),
    fc.constantFrom(
      { const: 7 },
      { $ref: '#/$defs/shared' },
      { type: 'string', pattern: '^[A-Z]{2}-\\d+$' },
      { allOf: [{ type: 'string' }, { enum: ['only'] }] },
    ),
  );
  const { object } = fc.letrec((tie) => ({
    object: fc.dictionary(fc.constantFrom('a', 'b'), tie('field')).map(closed),
    field: fc.oneof(
      { maxDepth: 2 },
      leaf,
      tie('object'),
      tie('field').map((items) => ({ type: 'array', items, minItems: 1 })),
      leaf.map((field) => ({ anyOf: [field, { type: 'null' }] })),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(object, fc.string({ unit: 'grapheme' }), async (shape, text) => {
      const schema = { ...shape, $defs: { shared: closed({ flag: { type: 'boolean' } }) } };
      z.fromJSONSchema(schema).parse(await answerTo(sim, text, schema));
      expect(sim.model.calls.at(-1).usable).toBe(true);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('is realistic at the stated rates, and the same in whatever order calls arrive', async () => {
  const texts = Array.from({ length: 400 }, (_, number) => `Order ${number}`);
  async function outcomes(order, seed = 1) {
    const sim = await simulator({ seed, faults: 'realistic' });
    for (const text of order) await ask(sim, question(text)).catch((error) => error);
    return sim.model.calls.map(({ status, usable, answer }) => ({ status, usable, answer }));
  }
  const forwards = await outcomes(texts);
  const sample = texts.slice(0, 60);
  expect((await outcomes(sample.toReversed())).reverse()).toEqual(forwards.slice(0, 60));
  expect(await outcomes(sample, 2)).not.toEqual(forwards.slice(0, 60));
  expect(new Set(forwards.map((call) => call.status))).toEqual(new Set([200, 429, 500, 529]));
  const share = (filter) => forwards.filter(filter).length / texts.length;
  expect(Math.abs(share((call) => call.status !== 200) - 1 / 15)).toBeLessThan(0.03);
  expect(Math.abs(share((call) => call.status === 200 && !call.usable) - 0.05)).toBeLessThan(0.03);
});
