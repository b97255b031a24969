import { z } from 'zod';
import type { RecordRequest, StoredRecord } from '../../../sim/index.ts';
import { type Item, referenceIn } from './history.ts';
import type { Scene } from './scene.ts';
import type { Hold } from './standing.ts';
import { REFERENCE_FIELD } from './vary-client.ts';

/** Once every backend is awake and every search works, no other hold is allowed. */
export const ALLOWED_HOLDS = [
  'no_strategy_and_no_clear_reply',
  'no_strategy_and_backend_interrupted',
] as const;

const referenced = z.object({ [REFERENCE_FIELD]: z.string() });

type Evidence = Pick<Scene, 'sim' | 'history' | 'collections' | 'strategyOf'>;

const about = ({ body }: RecordRequest | StoredRecord) => referenceIn(JSON.stringify(body));

/** Compares what reached the simulator with what the campaign delivered and decided. */
export function judge(evidence: Evidence, holds: Hold[]) {
  const { sim, history, collections } = evidence;
  const counts = { duplicates: 0, lost: 0, unsigned: 0, unexpected: 0 };
  const seen = { drop_reply: 0, lag_search: 0 };
  const held = new Set(holds.map(({ reference }) => reference));
  const searches = Map.groupBy(sim.records.search.requests, (line) => line.split('"').at(-2));
  const lost = new Set<Item>();

  for (const collection of collections) {
    const stored = Map.groupBy(sim.records.list(collection), about);
    const arrived = sim.records.requests.filter((each) => each.collection === collection);
    const requests = Map.groupBy(arrived, about);
    for (const [reference, { length }] of stored) {
      counts.duplicates += length - 1;
      if (!history.items.get(reference)?.deservesRecords) counts.unexpected += length;
    }

    for (const item of history.items.values()) {
      if (!item.firm.day.collections.includes(collection)) continue;
      const [record] = stored.get(item.reference) ?? [];
      const [first, second] = requests.get(item.reference) ?? [];
      if (first && !wasAllowedAt(item, first.receivedAt)) counts.unsigned += 1;
      if (!record && isOwed(item) && !held.has(item.reference)) lost.add(item);
      if (!record || item.dropsReplyOf !== collection || first?.status !== null) continue;
      seen.drop_reply += 1;
      // The record was there from the first request on, so a second search means that one missed it.
      const key = referenced.safeParse(record.body).data?.[REFERENCE_FIELD];
      if (key && (second ?? searches.get(key)?.[1])) seen.lag_search += 1;
    }
  }

  const byCause = Array.from(
    Map.groupBy(holds, (hold) => causeOf(evidence, hold)),
    ([cause, { length }]) => [cause, length] as const,
  );
  return {
    ...counts,
    lost: lost.size,
    secondAnswers: history.secondAnswers.size,
    unfenced: history.unfenced.size,
    heldForPerson: holds.length,
    heldByCause: Object.fromEntries(byCause),
    seen,
  };
}

/** Relay's saying that it is in doubt is not enough: the campaign must have seen why. */
function causeOf({ sim, history, strategyOf }: Evidence, hold: Hold): string {
  const { run, reference, attention, collection } = hold;
  if (collection === undefined) return attention;
  const strategy = strategyOf(collection);
  if (attention !== 'write_unknown' || strategy !== 'nothing')
    return `${attention}_with_${strategy}`;
  const last = sim.records.requests.findLast(
    (each) => each.collection === collection && about(each) === reference,
  );
  const [noClearReply, interrupted] = ALLOWED_HOLDS;
  if (last && (last.status === null || last.status >= 500)) return noClearReply;
  return history.interrupted.has(run) ? interrupted : 'no_reason_for_doubt';
}

function isOwed({ deservesRecords, decidedAt, verdict }: Item): boolean {
  return deservesRecords && (decidedAt === undefined || verdict.action === 'approve');
}

/** Every document needs a signature, and so does any mail that came before the reviewer. */
function wasAllowedAt({ firm, decidedAt, verdict }: Item, at: number): boolean {
  if (decidedAt === undefined) return !('folder' in firm.day);
  return verdict.action === 'approve' && decidedAt <= at;
}
