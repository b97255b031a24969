import type { Environment } from '../support/index.ts';
import type { Policy } from './policy-schema.ts';
import type { Provider } from './provider-schema.ts';
import type { Target } from './target-schema.ts';
import type { Mistake } from './yaml-file.ts';

// Only variables that end in _URL, so that a definition cannot copy a secret into an address.
const VARIABLE = /^\$\{([A-Z0-9_]+_URL)\}/;
const PRIVATE_HOST =
  /^([\w-]+|\[::1\]|.+\.(internal|local|localhost)|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+)$/;

/** Fills in the policy's addresses, in place, so that what is stored is what will be called. */
export function* resolveAddresses(policy: Policy, environment: Environment): Generator<Mistake> {
  for (const group of ['providers', 'targets'] as const) {
    for (const [name, service] of Object.entries<Provider | Target>(policy[group])) {
      if (service.kind === 'canvas') continue;
      const path = [group, name, 'url'];
      const variable = VARIABLE.exec(service.url)?.[1];
      if (variable && !environment[variable]) {
        yield { path, message: `${variable} is not set.`, remedy: 'Set it where you run apply.' };
        continue;
      }
      service.url = service.url.replace(VARIABLE, () =>
        (environment[variable ?? ''] ?? '').replace(/\/$/, ''),
      );
      const remedy = remedyForAddress(service.url);
      if (remedy) yield { path, message: `The address of ${name} cannot be used.`, remedy };
    }
  }
}

function remedyForAddress(address: string): string | undefined {
  const url = URL.parse(address);
  if (address.includes('${')) return 'A variable must come first, and its name must end in _URL.';
  if (!url || !/^https?:$/.test(url.protocol)) return 'Give a whole address, with https://.';
  if (url.username || url.password) return 'Take the login out of it, and name a secret instead.';
  if (url.protocol === 'http:' && !PRIVATE_HOST.test(url.hostname)) {
    return 'Use https. Plain http is only for this machine and private networks.';
  }
  return undefined;
}
