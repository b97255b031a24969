import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { RelayError } from '../support/index.ts';

const secretsFile = z.record(z.string(), z.string().min(1));
type Secrets = z.infer<typeof secretsFile>;

/**
 * The named secrets, each 32 random bytes in hex. They are generated on first use and kept in a
 * JSON file that only its owner can read.
 */
export async function keptSecrets<const Name extends string>(
  file: string,
  names: readonly Name[],
): Promise<Record<Name, string>> {
  if (!existsSync(file)) await create(file, generate(names));

  let kept = await read(file);
  if (names.some((name) => !Object.hasOwn(kept, name))) {
    kept = { ...generate(names), ...kept };
    await rename(await writeDraft(file, kept), file);
  }
  const asked = Object.fromEntries(names.map((name) => [name, kept[name]]));
  return z.record(z.literal(names), z.string()).parse(asked);
}

function generate(names: readonly string[]): Secrets {
  return Object.fromEntries(names.map((name) => [name, randomBytes(32).toString('hex')]));
}

/** A hard link never replaces a file, so two first starts agree on the one that came first. */
async function create(file: string, secrets: Secrets): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const draft = await writeDraft(file, secrets);
  try {
    await link(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    await rm(draft);
  }
}

async function writeDraft(file: string, secrets: Secrets): Promise<string> {
  const draft = `${file}.${randomUUID()}`;
  await writeFile(draft, `${JSON.stringify(secrets, null, 2)}\n`, { mode: 0o600, flush: true });
  return draft;
}

async function read(file: string): Promise<Secrets> {
  const text = await readFile(file, 'utf8');
  try {
    return secretsFile.parse(JSON.parse(text));
  } catch {
    // The parser's message would quote the file, so it is not kept as the cause.
    throw new RelayError(
      'secrets_unreadable',
      `${file} is not a JSON object of secrets.`,
      'Restore it from a backup. New secrets cannot open the data that the old ones protect.',
    );
  }
}
