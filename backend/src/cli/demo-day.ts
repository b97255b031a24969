import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Audit,
  type DocumentDay,
  type FolderAudit,
  generateInbox,
} from '../../../sim/index.ts';
import type { Relay } from '../app.ts';
import type { Client } from '../clients/index.ts';
import { businessKeyOf, countRuns, searchRuns } from '../ledger/index.ts';
import { MINUTE } from '../support/index.ts';
import { type Stack, progress } from './demo-stack.ts';

const SETTLE_WITHIN = 4 * MINUTE;

type Counts = Awaited<ReturnType<typeof countRuns>>;
export type DayResult = ReturnType<typeof resultOf>;

/** Delivers each mail twice through n8n, waits for the runs, and has the simulator judge. */
export async function playInbox(
  { relay, sim }: Stack,
  day: Stack['inboxes'][number],
  { seed, enquiries }: { seed: number; enquiries: number },
): Promise<DayResult> {
  const client = await relay.directory.bySlug(day.slug);
  await sim.inbox.deliver({
    ...day.webhook,
    mail: generateInbox({ seed, enquiries, firstNumber: sim.inbox.status().nextNumber }),
    onProgress: ({ acknowledged, total }) => {
      if (acknowledged % 40 === 0 || acknowledged === total) {
        progress(`${client.policy.name}: ${acknowledged} of ${total} deliveries acknowledged`);
      }
    },
  });

  const counts = await settle(relay, client);
  const withPerson = await Promise.all(
    [...counts.awaitingPerson, ...counts.overruled].map(
      async (id) => businessKeyOf(await relay.ledger.load(client, id)) ?? '',
    ),
  );
  return resultOf(client, counts, sim.inbox.audit({ ...day, withPerson }));
}

/** Puts documents in the client's store for n8n's schedule to find. Only a person can finish them. */
export async function playDocuments(
  { relay, sim }: Stack,
  day: DocumentDay,
  { seed }: { seed: number },
): Promise<DayResult> {
  const { folder, count, noun } = day;
  const client = await relay.directory.bySlug(day.slug);
  const files = await day.generate({ seed, count, firstNumber: sim.drop.nextNumber(folder) });
  for (const file of files) sim.drop.put(folder, file);
  progress(`${client.policy.name}: ${count} ${noun}s are in its store`);

  const references = sim.drop.references(folder);
  const counts = await settle(relay, client, references.length);
  const personHas = new Set([...counts.awaitingPerson, ...counts.overruled]);
  const withPerson: string[] = [];
  const decided: string[] = [];
  // A document's key is opaque, so its run is found as a person would find it.
  for (const reference of references) {
    for (const { id } of await searchRuns(relay.database, [client], reference)) {
      const { signOffs } = await relay.ledger.load(client, id);
      if (personHas.has(id)) withPerson.push(reference);
      if (signOffs.values().some(({ decisionId }) => decisionId)) decided.push(reference);
    }
  }
  return resultOf(client, counts, sim.drop.audit({ ...day, withPerson, decided }));
}

async function settle({ database }: Relay, client: Client, leastRuns = 0): Promise<Counts> {
  const deadline = Date.now() + SETTLE_WITHIN;
  let counts = await countRuns(database, client);
  while ((counts.runs < leastRuns || counts.moving > 0) && Date.now() < deadline) {
    await sleep(500);
    counts = await countRuns(database, client);
  }
  progress(`${client.policy.name}: the day is over`);
  return counts;
}

function resultOf(
  { slug, policy: { name } }: Client,
  { runs, completed, setAside, awaitingPerson }: Counts,
  { delivered, ...judged }: Audit & Partial<FolderAudit>,
) {
  const ledger = { runs, completed, setAside, awaitingPerson: awaitingPerson.length };
  return { slug, name, delivered, ...ledger, ...judged };
}

export function brokeAPromise(day: DayResult): boolean {
  const { duplicates, lost, secondAnswers, unexpected, unsigned = 0, leaks = 0 } = day;
  return duplicates + lost + secondAnswers + unexpected + unsigned + leaks > 0;
}
