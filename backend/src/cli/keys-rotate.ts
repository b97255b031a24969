import { z } from 'zod';
import { changeMasterSecret, rotateContentKey } from '../operations/index.ts';
import { RelayError, masterSecretSchema } from '../support/index.ts';
import type { Given, Report } from './action.ts';
import { parseGiven } from './given.ts';
import { withRelay } from './installation.ts';

export function rotateKey(given: Given): Promise<Report> {
  const { client } = parseGiven(given, { client: z.string() });
  return withRelay(async (relay) => {
    const rotated = await rotateContentKey(relay, await relay.directory.bySlug(client));
    const lines = [
      ...(rotated.resumed ? ['An earlier rotation was unfinished, and is now complete.'] : []),
      `Runs encrypted again: ${rotated.runs}. The old key is destroyed.`,
    ];
    return { json: { client, ...rotated }, text: lines.join('\n') };
  });
}

/** The new key comes from the environment, since other users can see a command's arguments. */
export function changeMasterKey(): Promise<Report> {
  return withRelay(async (relay) => {
    const { environment, masterSecret } = relay.settings;
    const secret = masterSecretSchema.safeParse(environment.RELAY_NEW_MASTER_KEY).data;
    if (!secret || secret === masterSecret) {
      throw new RelayError(
        'bad_settings',
        'RELAY_NEW_MASTER_KEY is missing, too short, or the key that is in use.',
        'Set it to at least 32 random characters, and back it up before you run this again.',
      );
    }
    await changeMasterSecret(relay, secret);
    const text = 'Changed. Set RELAY_MASTER_KEY to the new key before a backend next starts.';
    return { json: { changed: true }, text };
  });
}
