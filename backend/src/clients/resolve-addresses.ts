import type { Environment } from '../support/index.ts';
import { checkTarget, lookupPath } from './check-target.ts';
import type { Policy } from './policy-schema.ts';
import { lookupOf } from './target-schema.ts';
import type { Mistake } from './yaml-file.ts';

// Only variables that end in _URL, so that a definition cannot copy a secret into an address.
const VARIABLE = /^\$\{([A-Z0-9_]+_URL)\}/;
const PRIVATE_HOST =
  /^([\w-]+|\[::1\]|.+\.(internal|local|localhost)|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+)$/;
const VALUE = /\{\{[^{}]*\}\}/g;
// What may stand before a value: a whole host, then a path up to a slash, or the start of a query.
const BEFORE_A_VALUE = /^https?:\/\/[^/\\?#{\s]+(\/([^?#]*\/)?|(\/[^?#]*)?\?[^#]*)$/;

interface Service {
  url?: string;
}

export function isPrivateHost(hostname: string): boolean {
  return PRIVATE_HOST.test(hostname);
}

/** Fills in the policy's addresses, in place, so that what is stored is what will be called. */
export function* resolveAddresses(policy: Policy, environment: Environment): Generator<Mistake> {
  for (const [place, service] of servicesIn(policy)) {
    if (service.url === undefined) continue;
    const path = [...place, 'url'];
    const variable = VARIABLE.exec(service.url)?.[1];
    if (variable && !environment[variable]) {
      yield { path, message: `${variable} is not set.`, remedy: 'Set it where you run apply.' };
      continue;
    }
    service.url = service.url.replace(VARIABLE, () =>
      (environment[variable ?? ''] ?? '').replace(/\/$/, ''),
    );
    const remedy = remedyForAddress(service.url);
    if (remedy) yield { path, message: `The address of ${place[1] ?? ''} cannot be used.`, remedy };
  }
  for (const [name, target] of Object.entries(policy.targets)) {
    if (target.kind !== 'http') continue;
    for (const mistake of checkTarget(target)) {
      yield { ...mistake, path: ['targets', name, ...mistake.path] };
    }
  }
}

/** Everything in a policy that has an address, with its path. */
function* servicesIn(policy: Policy): Generator<[string[], Service]> {
  for (const [name, provider] of Object.entries(policy.providers)) {
    yield [['providers', name], provider];
  }
  for (const [name, source] of Object.entries(policy.sources)) {
    if (source.kind !== 'folder') yield [['sources', name], source];
  }
  for (const [name, target] of Object.entries(policy.targets)) {
    if (target.kind !== 'http') continue;
    const { auth } = target;
    const lookup = lookupOf(target);
    yield [['targets', name], target];
    if (lookup) yield [['targets', name, ...lookupPath(target)], lookup];
    if (auth && 'oauth2' in auth) yield [['targets', name, 'auth', 'oauth2'], auth.oauth2];
  }
}

function remedyForAddress(address: string): string | undefined {
  const url = URL.parse(address);
  if (address.includes('${')) return 'A variable must come first, and its name must end in _URL.';
  const beforeValues = [...address.matchAll(VALUE)].map(({ index }) => address.slice(0, index));
  if (!beforeValues.every((before) => BEFORE_A_VALUE.test(before))) {
    return 'Put each value straight after a slash in the path, or in the query.';
  }
  if (!url || !/^https?:$/.test(url.protocol)) return 'Give a whole address, with https://.';
  if (url.username || url.password) return 'Take the login out of it, and name a secret instead.';
  if (url.protocol === 'http:' && !isPrivateHost(url.hostname)) {
    return 'Use https. Plain http is only for this machine and private networks.';
  }
  return undefined;
}
