import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const relay = useRelay();

describe.for(EXAMPLES)('$slug', (example) => {
  test('scenario 13: each kind of token is counted once and priced exactly', async () => {
    const run = await startRun(relay, example);
    const usage = {
      input_tokens: 5,
      cache_read_input_tokens: 128_955,
      cache_creation_input_tokens: 1253,
      output_tokens: 200,
    };
    relay.sim.model.script(run.reference, { kind: 'usage', usage });
    await run.ai();
    const [call] = await run.calls();
    expect(call.input_tokens + call.cache_read_tokens + call.cache_write_5m_tokens).toBe(130_213);
    expect(call).toMatchObject({
      outcome: 'answered',
      model: 'claude-opus-5',
      prompt_version: expect.stringMatching(/^\w{12}$/),
      request_id: expect.stringMatching(/^req_/),
      output_tokens: 200,
      // Inference pinned to the US costs a tenth more.
      cost_usd: call.region === 'us' ? '0.085067125' : '0.07733375',
    });
    expect(call.region === 'us').toBe(example.slug === 'ridgeway');
  });

  test('an error costs nothing, and a lost reply has a cost that is unknown', async () => {
    const run = await startRun(relay, example);
    relay.sim.model.script(
      run.reference,
      { kind: 'drop' },
      { kind: 'html_200' },
      { kind: 'error', status: 500 },
    );
    await run.ai();
    expect((await run.calls()).map(({ outcome, cost_usd }) => [outcome, cost_usd])).toEqual([
      ['lost', null],
      ['lost', null],
      ['failed', '0'],
    ]);
    expect(run.modelCalls()).toHaveLength(3);
  });
});
