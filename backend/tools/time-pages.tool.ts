// Times the pages with 10,000 runs, then with 100,000. One run in ten has an open sign-off.
import { test } from 'vitest';
import { EXAMPLES, enquiry } from '../test/support/examples.ts';
import { useRelay } from '../test/support/flow.ts';
import { signedIn } from '../test/support/pages.ts';

const relay = useRelay();
const [INBOX] = EXAMPLES;
const [BATCH, REQUESTS] = [500, 200];
const runs = [];

/** Every run comes in through the API. One in five goes on, to its CRM record or its sign-off. */
async function fillTo(size) {
  const api = relay.api(INBOX);
  relay.sim.model.always('unsure-one', { kind: 'answer', value: { confidence: 'low' } });
  while (runs.length < size) {
    const items = Array.from({ length: BATCH }, (_, index) => {
      const text = `I would like to order an oak table. ${index % 10 ? '' : 'unsure-one'}`;
      return enquiry(`ENQ-${runs.length + index}`, { text: text.padEnd(1000, ' More detail.') });
    });
    const ids = (await api.intake(items)).map((result) => result.relay.run);
    const worked = ids.filter((_, index) => index % 5 === 0);
    await api.ai(INBOX.ai, worked);
    await api.signOff(INBOX.signOff, worked);
    await api.write(INBOX.write, worked);
    runs.push(...ids);
    // The simulator's own log is not what is being measured.
    relay.sim.model.calls.length = relay.sim.records.requests.length = relay.logLines.length = 0;
  }
  await relay.sql('vacuum analyze');
}

async function timePages() {
  const person = await signedIn(relay, INBOX.slug, ['reviewer', 'operator']);
  const open = await relay.sql('select id from sign_offs');
  const spread = (request, length) => (request * 7919) % length;
  const pages = {
    queue: () => '/app/review',
    review: (request) => `/app/review/${open[spread(request, open.length)].id}`,
    search: (request) => `/app/runs?q=ENQ-${spread(request, runs.length)}`,
    run: (request) => `/app/runs/${runs[spread(request, runs.length)]}`,
    runs: () => '/app/runs',
    attention: () => '/app/attention',
  };
  const p95 = { runs_stored: runs.length, open_sign_offs: open.length };
  for (const [name, pathOf] of Object.entries(pages)) {
    const times = [];
    for (let request = 0; request < 2 * REQUESTS; request++) {
      const start = performance.now();
      const { status } = await person.get(pathOf(request));
      if (status !== 200) throw new Error(`The ${name} page answered ${status}.`);
      times.push(performance.now() - start);
    }
    // The first half warms up.
    const measured = times.slice(REQUESTS).sort((a, b) => a - b);
    p95[name] = Number(measured[REQUESTS * 0.95].toFixed(1));
  }
  return p95;
}

test('p95 in milliseconds', async () => {
  for (const size of [10_000, 100_000]) {
    await fillTo(size);
    console.log(await timePages());
  }
});
