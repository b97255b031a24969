import { setTimeout as sleep } from 'node:timers/promises';
import { generateInbox } from '../../../sim/index.ts';
import { businessKeyOf, countRuns } from '../ledger/index.ts';
import { MINUTE } from '../support/index.ts';
import { type Stack, progress } from './demo-stack.ts';

const SETTLE_WITHIN = 4 * MINUTE;

export type DayResult = Awaited<ReturnType<typeof playDay>>;

/** Delivers each mail twice through n8n, waits for the runs, and has the simulator judge. */
export async function playDay(
  { relay, sim }: Stack,
  day: Stack['days'][number],
  { seed, enquiries }: { seed: number; enquiries: number },
) {
  const client = await relay.directory.bySlug(day.slug);
  const { name } = client.policy;
  await sim.inbox.deliver({
    ...day.webhook,
    mail: generateInbox({ seed, enquiries, firstNumber: sim.inbox.status().nextNumber }),
    onProgress: ({ acknowledged, total }) => {
      if (acknowledged % 40 === 0 || acknowledged === total) {
        progress(`${name}: ${acknowledged} of ${total} deliveries acknowledged`);
      }
    },
  });

  progress(`${name}: waiting for the last runs…`);
  const deadline = Date.now() + SETTLE_WITHIN;
  let counts = await countRuns(relay.database, client);
  while (counts.moving > 0 && Date.now() < deadline) {
    await sleep(500);
    counts = await countRuns(relay.database, client);
  }

  const { runs, completed, setAside, awaitingPerson, overruled } = counts;
  const withPerson = await Promise.all(
    [...awaitingPerson, ...overruled].map(
      async (id) => businessKeyOf(await relay.ledger.load(client, id)) ?? '',
    ),
  );
  const { delivered, ...judged } = sim.inbox.audit({ collections: day.collections, withPerson });
  const ledger = { runs, completed, setAside, awaitingPerson: awaitingPerson.length };
  return { slug: day.slug, name, delivered, ...ledger, ...judged };
}

export function brokeAPromise(day: DayResult): boolean {
  return day.duplicates + day.lost + day.secondAnswers + day.unexpected > 0;
}
