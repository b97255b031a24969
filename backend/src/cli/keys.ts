import { z } from 'zod';
import { createApiKey, listApiKeys, revokeApiKey, scopeSchema } from '../access/index.ts';
import { listOf, parseGiven } from './given.ts';
import { withRelay } from './installation.ts';
import type { Given, Report } from './action.ts';

export function createKey(given: Given): Promise<Report> {
  const { client, ...key } = parseGiven(given, {
    client: z.string(),
    label: z.string().min(1).max(100),
    scopes: listOf(scopeSchema),
  });
  return withRelay(async ({ database, directory, clock }) => {
    const clientId = (await directory.bySlug(client)).id;
    const made = await createApiKey(database, { clientId, ...key }, clock());
    const text = `${made.secret}\nPut this in n8n’s Relay credential. It is not shown again.`;
    return { json: made, text };
  });
}

export function listKeys(given: Given): Promise<Report> {
  const { client } = parseGiven(given, { client: z.string() });
  return withRelay(async ({ database, directory }) => {
    const keys = await listApiKeys(database, (await directory.bySlug(client)).id);
    const lines = keys.map(({ id, label, scopes, revokedAt }) =>
      [id, revokedAt ? 'revoked' : 'active ', scopes.join(), label].join('  '),
    );
    return { json: { keys }, text: lines.join('\n') || 'There are no keys yet.' };
  });
}

export function revokeKey(given: Given): Promise<Report> {
  const { id } = parseGiven(given, { id: z.string() });
  return withRelay(async ({ database, clock }) => {
    await revokeApiKey(database, id, clock());
    return { json: { revoked: id }, text: 'The key is revoked.' };
  });
}
