import { beforeAll, describe, expect, test } from 'vitest';
import { exampleFiles } from '../support/example-files.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { signedIn } from '../support/pages.ts';
import { openReview } from '../support/review.ts';

const relay = useRelay();

describe.for(EXAMPLES)('$slug', (example) => {
  const withSecond = (model) =>
    exampleFiles(example, ['kind: ai\n', `kind: ai\n    second_opinion: { model: ${model} }\n`]);
  beforeAll(() => relay.apply(withSecond('claude-sonnet-5')));

  test('both models are asked once, and agreement changes nothing', async () => {
    const run = await startRun(relay, example);
    for (const answer of await Promise.all([run.ai(), run.ai()]))
      expect(answer.outcome).toBe('usable');
    expect(await (await run.clear()).write()).toMatchObject({ outcome: 'written' });
    expect((await run.calls()).map(({ model }) => model)).toEqual([
      'claude-sonnet-5',
      'claude-opus-5',
    ]);
  });

  test('disagreement goes to a person, who sees both answers', async () => {
    const run = await startRun(relay, example);
    const { field, another } = example.choice;
    relay.sim.model.script(run.reference, { kind: 'answer', value: { [field]: another } });
    expect(await run.ai()).toMatchObject({
      outcome: 'needs_person',
      reason: { code: 'models_disagree' },
    });
    await run.signOff();
    const { html } = await openReview(relay, await signedIn(relay, example.slug), run.id);
    expect(html.toLowerCase()).toContain(`the second model said: ${another}`);
  });

  test('with no valid second answer a person is asked, and the run can finish', async () => {
    const run = await startRun(relay, example);
    relay.sim.model.script(run.reference, ...Array(3).fill({ kind: 'prose' }));
    expect(await run.ai()).toMatchObject({
      outcome: 'needs_person',
      reason: { code: 'no_second_opinion' },
    });
    expect(await (await run.clear()).write()).toMatchObject({ outcome: 'written' });
    expect((await run.row()).attention).toBeNull();
  });

  test('its model is checked at apply', async () => {
    await expect(relay.apply(withSecond('claude-unheard-of'))).rejects.toThrow('no price');
  });
});
