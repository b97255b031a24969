import { describe, expect, test, vi } from 'vitest';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { everyRow } from '../support/stored.ts';

const relay = useRelay();
const MARKER = 'zebramarker';

describe.for(EXAMPLES)('$slug', (example) => {
  test('content and business keys are in no table and no log line, whatever fails', async () => {
    const [written, echoed, garbled] = await Promise.all(
      [1, 2, 3].map(() => startRun(relay, example, { extra: MARKER })),
    );
    relay.sim.model.always(echoed.reference, { kind: 'error', status: 400, echoPrompt: true });
    relay.sim.model.always(garbled.reference, { kind: 'text', text: `{"${MARKER}` });
    await (await written.clear()).write();
    const malformed = await fetch(`${relay.url}/v1/intake?q=${MARKER}`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${relay.keys[example.slug]}`,
        'content-type': 'application/json',
      },
      body: `{"items": ${MARKER}`,
    });
    const errors = [
      await echoed.ai(),
      await garbled.ai(),
      await relay.api(example).intake(example.item(written.reference, `${MARKER} again`)),
      await malformed.json(),
    ];

    expect(written.modelCalls()[0].text).toContain(MARKER);
    for (const place of [JSON.stringify(errors), relay.logLines.join(), await everyRow(relay)]) {
      expect(place).not.toContain(MARKER);
      expect(place).not.toContain(written.reference);
      expect(place).not.toContain(relay.keys[example.slug]);
    }
  });

  test('contact details are hidden from the model unless the policy says otherwise', async () => {
    const run = await startRun(relay, example, { extra: 'Ring 07700 900123 or pat@home.example.' });
    await run.ai();
    const [{ text }] = run.modelCalls();
    expect(text).not.toMatch(/900123|pat@home|Alex|Sample/);
    expect(text).toContain(run.reference);
  });
});

test('what was hidden from the model is put back in its answer', async () => {
  const run = await startRun(relay, EXAMPLES[0], { extra: 'Ring 07700 900123.' });
  relay.sim.model.script(run.reference, { kind: 'answer', value: { summary: 'Ring [PHONE_1].' } });
  expect((await run.ai()).value.summary).toBe('Ring 07700 900123.');
});

test('a library’s error is logged without its message', () => {
  const fault = new SyntaxError(`Unexpected\n    at ${MARKER}`);
  relay.owner.log.error({ fault }, 'failed');
  relay.owner.log.error({ err: fault }, fault.message);
  relay.owner.log.error(fault);
  for (const line of relay.logLines.slice(-3)) {
    expect(line).toContain('SyntaxError');
    expect(line).not.toContain(MARKER);
  }
});

test('the SDK takes nothing from the environment', async () => {
  vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'x-stray: 1');
  const other = await relay.startBackend();
  const run = await startRun(relay, EXAMPLES[0]);
  await relay.api(EXAMPLES[0], other.url).ai('classify', run.id);
  expect(run.modelCalls()[0].headers).not.toHaveProperty('x-stray');
});
