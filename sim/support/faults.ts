import type { Random } from './random.ts';

export type Faults = 'none' | 'realistic';

/** What every simulated API is started with. */
export interface ApiSettings {
  seed: number;
  token: string;
  faults: Faults;
}

export interface ErrorBehaviour {
  kind: 'error';
  status: number;
  /** In seconds, as the header has it. */
  retryAfter?: number;
}

export interface GateBehaviour {
  kind: 'gate';
  until: Promise<unknown>;
}

/** Fails one call in fifteen. APIs differ in the status that means "overloaded". */
export function passingFailure(random: Random, overloaded: number): ErrorBehaviour | undefined {
  if (!random.oneIn(15)) return undefined;
  const status = random.pick([429, 500, overloaded]);
  return status === 429 ? { kind: 'error', status, retryAfter: 1 } : { kind: 'error', status };
}
