import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { packageFile } from '../support/index.ts';

export const WORKFLOWS = packageFile('..', 'workflows');
export const TIMEOUT_SECONDS = 3;
export const SETTLE_SECONDS = 4;
export const REFERENCE_FIELD = 'relay_reference';

const STRATEGIES = ['lookup', 'idempotency_key', 'nothing', 'upsert'] as const;
export type Strategy = (typeof STRATEGIES)[number];

export const strategyAt = (lane: number) => STRATEGIES[lane % STRATEGIES.length] ?? 'nothing';

const policySchema = z.looseObject({
  providers: z.record(z.string(), z.looseObject({})),
  targets: z.record(z.string(), z.looseObject({ url: z.string() })),
});

function termsFor(strategy: Strategy, url: string) {
  const search = `${url.replace('/records/', '/search/')}?${REFERENCE_FIELD}={{ reference }}`;
  return {
    nothing: { once: { by: strategy } },
    idempotency_key: { once: { by: strategy, lifetime_hours: 24 } },
    upsert: { once: { by: strategy }, method: 'PUT', url: `${url}/{{ reference }}` },
    lookup: {
      once: { by: strategy, url: search, results_from: 'results', settle_seconds: SETTLE_SECONDS },
      reference_field: REFERENCE_FIELD,
    },
  }[strategy];
}

/** Copies an example client as `slug`, with short timeouts and the strategy given for each target. */
export async function varyClient(
  example: string,
  { slug, folder }: { slug: string; folder: string },
  strategyOf: (target: string) => Strategy,
): Promise<string> {
  const copy = join(folder, 'clients', slug);
  await cp(join(WORKFLOWS, example), copy, { recursive: true });
  const file = join(copy, 'client.yaml');
  const policy = policySchema.parse(parse(await readFile(file, 'utf8')));
  const timeout = { timeout_seconds: TIMEOUT_SECONDS };
  for (const provider of Object.values(policy.providers)) Object.assign(provider, timeout);
  for (const [name, target] of Object.entries(policy.targets)) {
    Object.assign(target, timeout, termsFor(strategyOf(name), target.url));
  }
  await writeFile(file, stringify({ ...policy, client: slug }));
  return copy;
}
