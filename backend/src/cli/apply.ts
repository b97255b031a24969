import { z } from 'zod';
import type { AppliedChange } from '../clients/index.ts';
import { applyFolder } from './apply-folder.ts';
import { parseGiven } from './given.ts';
import { withRelay } from './installation.ts';
import type { Given, Report } from './action.ts';

export function apply(given: Given): Promise<Report> {
  const { folders, ...options } = parseGiven(given, {
    folders: z.array(z.string()),
    draft: z.boolean().default(false),
    dryRun: z.boolean().default(false),
  });
  return withRelay(async (relay) => {
    // Every folder is checked before any is stored.
    const clients = [];
    for (const folder of folders) {
      clients.push(await applyFolder(relay, folder, { ...options, dryRun: true }));
    }
    if (!options.dryRun) {
      for (const folder of folders) await applyFolder(relay, folder, options);
    }
    const lines = clients.flatMap(({ client, changes, secrets }) => [
      ...changes.map((change) => describe(client, change)),
      ...secrets
        .filter((variable) => !relay.settings.environment[variable])
        .map((variable) => `${client}: the backend needs ${variable}, which is not set here.`),
    ]);
    if (options.dryRun) lines.push('This was a dry run: nothing was stored.');
    return { json: { clients, stored: !options.dryRun }, text: lines.join('\n') };
  });
}

const ACTIONS = {
  unchanged: 'is unchanged',
  live: 'is now live',
  draft: 'is now the draft, for test runs',
  retired: 'has left the folder, and takes no new runs',
};

function describe(client: string, { subject, action, version, difference }: AppliedChange): string {
  const heading = `${client}: ${subject}, version ${version}, ${ACTIONS[action]}.`;
  return version > 1 && difference ? `${heading}\n${difference}` : heading;
}
