import { beforeAll, expect, test } from 'vitest';
import { twinsOf } from '../../src/screening/index.ts';
import { useRelay } from '../support/flow.ts';
import { command } from '../support/command.ts';
import { SCREENING, api, applied, screeningFiles, takeInApplicants } from './support.ts';

const relay = useRelay();
let applicants;
beforeAll(async () => {
  applicants = await takeInApplicants(relay);
}, 120_000);

const twins = (slug, ...more) => command(relay, 'fairness', 'twins', slug, 'screening', ...more);

test('relay fairness twins finds no difference in the stored cases, and calls no model', async () => {
  expect(await twins(SCREENING.slug, '--json')).toMatchObject({
    json: { cases: 60, pairs: 360, differences: [] },
    exitCode: 0,
  });
  expect(relay.sim.model.calls).toEqual([]);
});

test('360 twins, through Intake and the AI step, reach the model byte for byte as their originals', async () => {
  let pairs = 0;
  for (const [seed, { id, reference, input }] of applicants.entries()) {
    const made = twinsOf({ text: input.cv.text, names: [input.name] }, seed);
    expect(made.map(({ text }) => text)).not.toContain(input.cv.text);
    const items = made.map(({ detail, text, names: [name] }) => ({
      key: `${reference}-${detail}`,
      input: {
        ...input,
        name,
        cv: { name: 'cv.txt', content: Buffer.from(text).toString('base64') },
      },
    }));
    const runs = (await api(relay).intake(items)).map((result) => result.relay.run);

    const before = relay.sim.model.calls.length;
    await api(relay).ai('assess', [id, ...runs]);
    const calls = relay.sim.model.calls.slice(before);
    expect(calls).toHaveLength(made.length + 1);
    expect(calls[0].text).toContain('Experience');
    expect([...new Set(calls.map(({ request }) => JSON.stringify(request)))]).toHaveLength(1);
    pairs += made.length;
  }
  expect(pairs).toBe(360);
}, 120_000);

test('it fails, by run and detail, when a process does not say which field is the name', async () => {
  await relay.apply(screeningFiles('careless', [', is_name: true', '']));
  await expect(twins('careless')).rejects.toThrow('no stored application');
  const { run } = await applied(relay, 'careless');
  const { text, exitCode } = await twins('careless');
  expect(exitCode).toBe(1);
  expect(text).toContain(`run ${run}, assess: name`);
  expect(text).not.toMatch(/Alex|payroll/);
});
