import { verifyChain } from '../audit/index.ts';
import { RelayError } from '../support/index.ts';
import { withRelay } from './installation.ts';
import type { Report } from './action.ts';

export function verifyAudit(): Promise<Report> {
  return withRelay(async ({ database, directory, masterKey }) => {
    const clients = [];
    for (const { id, slug } of await directory.all()) {
      const { position, hash, fault } = await verifyChain(database, masterKey, id);
      clients.push({ slug, entries: position, hash, fault });
    }
    const faults = clients.flatMap(({ slug, fault }) => (fault ? `${slug}: ${fault}` : []));
    if (faults.length > 0) {
      const suggestion = 'The database was altered outside Relay. Compare it with a backup.';
      throw new RelayError('audit_broken', faults.join('\n'), suggestion);
    }
    const lines = clients.map(
      ({ slug, entries, hash }) => `${slug}: ${entries} entries, intact. ${hash}`,
    );
    return { json: { clients }, text: lines.join('\n') || 'There are no clients yet.' };
  });
}
