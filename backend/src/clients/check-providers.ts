import type { Process } from './compile-process.ts';
import type { Policy } from './policy-schema.ts';
import { type Pin, type Provider, type ProviderOf, pinTo } from './provider-schema.ts';
import { isPrivateHost } from './resolve-addresses.ts';
import type { Mistake } from './yaml-file.ts';

/** The provider of each AI step that has one. A step may leave it unsaid only if there is no choice. */
export function pinsOf({ steps }: Process, { providers }: Policy): Record<string, Pin> {
  const all = Object.entries(providers);
  const pins: Record<string, Pin> = {};
  for (const step of steps.values()) {
    if (step.kind !== 'ai') continue;
    const found = all.find(([name]) => (step.provider ? name === step.provider : all.length === 1));
    if (found) pins[step.name] = pinTo(...found);
  }
  return pins;
}

/** Call it once the addresses are filled in. */
export function* checkProviders(policy: Policy): Generator<Mistake> {
  for (const [name, provider] of Object.entries(policy.providers)) {
    const mistakes = [
      ...checkEndpoint(name, provider),
      ...(policy.privileged ? checkPrivileged(name, provider) : []),
    ];
    yield* mistakes.map((mistake) => ({ ...mistake, path: ['providers', name, ...mistake.path] }));
  }
}

function* checkEndpoint(name: string, provider: Provider): Generator<Mistake> {
  const host = URL.parse(provider.url ?? '')?.hostname;
  if (!host || isPrivateHost(host)) return;
  if (provider.kind === 'local') {
    const remedy = 'Give an address on this machine or a private network.';
    yield { path: ['url'], message: `${name} is local, and its address is public.`, remedy };
  }
  if (provider.kind === 'bedrock' && !isBedrockIn(provider, host)) {
    const message = `The address of ${name} is not Bedrock’s in ${provider.region}.`;
    yield { path: ['url'], message, remedy: 'Leave it out, or give a VPC endpoint there.' };
  }
}

function isBedrockIn({ region }: ProviderOf<'bedrock'>, host: string): boolean {
  return (
    host === `bedrock-runtime.${region}.amazonaws.com` ||
    host.endsWith(`.bedrock-runtime.${region}.vpce.amazonaws.com`)
  );
}

function* checkPrivileged(name: string, provider: Provider): Generator<Mistake> {
  if (provider.kind === 'anthropic' && provider.region !== 'us') {
    yield {
      path: ['region'],
      message: `${name} could run privileged text anywhere.`,
      remedy: 'Set region: us, or use kind: bedrock or kind: local.',
    };
  }
  if (!provider.retention) {
    yield {
      path: [],
      message: `The policy does not say how long ${name} keeps privileged text.`,
      remedy: 'Add what your agreement says: retention: zero, or retention: { days: 30 }.',
    };
  }
}
