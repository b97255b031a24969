import type { Client } from '../clients/index.ts';
import { type Run, allContentOf, asIdentifier } from '../ledger/index.ts';
import { findSubjectRuns } from './find-subject.ts';
import { type Actor, type RightsParts, entryFor } from './parts.ts';
import { recordOf } from './record.ts';

/** All that Relay holds on a person for one client. It is audited before it is given out. */
export async function exportSubject(
  parts: RightsParts,
  client: Client,
  identifier: string,
  actor: Actor,
) {
  const { database, audit, clock } = parts;
  const found = await findSubjectRuns(parts, client, identifier);
  const describe = async (run: Run) => {
    // Whatever slot a run has is given as it is stored, so that nothing can be left out.
    const { monitoring = null, original = null, ...stored } = await allContentOf(database, run);
    return { ...(await recordOf(database, run)), monitoring, original, stored };
  };
  const runs: Awaited<ReturnType<typeof describe>>[] = [];
  for (const run of found) runs.push(await describe(run));
  await audit.record(...found.map((run) => entryFor(run, actor, 'subject.exported')));
  return {
    client: client.policy.name,
    identifier: asIdentifier(identifier),
    exportedAt: clock(),
    retentionDays: client.policy.retention_days,
    runs,
  };
}
