// Times the shortlist and the reports with 10,000 applicants for one role, a fifth of them decided.
import { test } from 'vitest';
import { SCREENING } from '../test/oversight/support.ts';
import { useRelay } from '../test/support/flow.ts';
import { signedIn } from '../test/support/pages.ts';

const relay = useRelay();
const [APPLICANTS, BATCH, REQUESTS] = [10_000, 250, 21];

async function addBatch(first) {
  const api = relay.api(SCREENING);
  const items = Array.from({ length: BATCH }, (_, index) => {
    const { key, input } = SCREENING.item(`APP-${first + index}`);
    const groups = { sex: index % 2 ? 'female' : 'male', ethnicity: `group ${index % 7}` };
    return { key, input: { ...input, ...groups } };
  });
  const runs = (await api.intake(items)).map((result) => result.relay.run);
  await api.ai(SCREENING.ai, runs);
  await api.signOff(SCREENING.signOff, runs);
  for (const run of runs.slice(0, BATCH / 5)) await relay.decide(SCREENING.slug, run);
  relay.sim.model.calls.length = relay.logLines.length = 0;
}

test('median in milliseconds', async () => {
  for (let first = 0; first < APPLICANTS; first += BATCH) await addBatch(first);
  await relay.sql('vacuum analyze');
  const [{ process_id: id }] = await relay.sql('select process_id from runs limit 1');
  const person = await signedIn(relay, SCREENING.slug, ['reviewer', 'operator']);
  for (const path of [`shortlist/${id}?page=200`, `oversight/fairness/${id}`, 'oversight']) {
    const times = [];
    while (times.length < REQUESTS) {
      const start = performance.now();
      const { status } = await person.get(`/app/${path}`);
      if (status !== 200) throw new Error(`${path} answered ${status}.`);
      times.push(performance.now() - start);
    }
    console.log(path, Math.round(times.sort((a, b) => a - b)[REQUESTS >> 1]));
  }
});
