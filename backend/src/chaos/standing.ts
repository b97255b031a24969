import { businessKeyOf, countRuns, inputOf, statusOf } from '../ledger/index.ts';
import { referenceIn } from './history.ts';
import type { Scene } from './scene.ts';

/** A run that Relay has put before an operator. */
export interface Hold {
  run: string;
  reference: string;
  /** Relay's word for what is wrong. */
  attention: string;
  /** The target of the write that is held, if one is. */
  collection?: string;
}

/** Relay's own account. It says when to stop waiting and what a person has, never what was written. */
export async function readStanding({ relay, firms, n8nFirms }: Scene) {
  const standing = { runs: 0, unfinished: 0, holds: new Array<Hold>() };
  for (const { client } of [...firms, ...n8nFirms]) {
    const { runs, moving, awaitingPerson } = await countRuns(relay.database, client);
    standing.runs += runs;
    standing.unfinished += moving;
    for (const run of await Promise.all(
      awaitingPerson.map((id) => relay.ledger.load(client, id)),
    )) {
      const { attention } = run.record;
      if (!attention) {
        standing.unfinished += 1;
        continue;
      }
      const failed = run.version.steps
        .values()
        .find((step) => statusOf(run, step, relay.clock()).state === 'failed');
      standing.holds.push({
        run: run.record.id,
        reference: referenceIn(JSON.stringify([businessKeyOf(run), inputOf(run)])),
        attention,
        collection: failed?.kind === 'write' ? failed.target : undefined,
      });
    }
  }
  return standing;
}
