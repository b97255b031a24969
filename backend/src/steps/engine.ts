import { LRUCache } from 'lru-cache';
import { createEgress } from '../ai/index.ts';
import {
  type Client,
  type Directory,
  type HttpTarget,
  readSecret,
  secretOf,
} from '../clients/index.ts';
import type { Ledger, Run } from '../ledger/index.ts';
import type { Sources } from '../sources/index.ts';
import { type Clock, type Environment, type Log, RelayError } from '../support/index.ts';
import { type TargetConnection, connectTarget } from '../writes/index.ts';

interface EngineParts {
  ledger: Ledger;
  directory: Directory;
  sources: Sources;
  clock: Clock;
  log: Log;
  environment: Environment;
}

export type Engine = ReturnType<typeof createEngine>;

/** What steps share within one backend: connections, and the work under way. */
export function createEngine({ environment, ...parts }: EngineParts) {
  const { modelFor } = createEgress({ ...parts, environment });
  // Keyed by their settings, so that a limit on concurrency outlasts an unrelated `apply`.
  const targets = new LRUCache<string, TargetConnection>({ max: 1000 });
  const underWay = new Map<string, Promise<Run>>();
  const stopping = new AbortController();

  function connectionTo({ slug }: Client, target: HttpTarget): TargetConnection {
    return cached(targets, [slug, target], () => {
      const secret = target.auth ? readSecret(environment, slug, secretOf(target.auth)) : '';
      return connectTarget(target, secret, parts.clock);
    });
  }

  /** Starts no more attempts, and waits until those under way are recorded. */
  async function stop(): Promise<void> {
    stopping.abort();
    await Promise.allSettled(underWay.values());
  }

  return { ...parts, modelFor, connectionTo, underWay, stopping: stopping.signal, stop };
}

function cached<Value extends object>(
  cache: LRUCache<string, Value>,
  settings: unknown,
  create: () => Value,
): Value {
  const key = JSON.stringify(settings);
  const value = cache.get(key) ?? create();
  cache.set(key, value);
  return value;
}

export function removedFromPolicy(kind: 'target', name: string): RelayError {
  return new RelayError(
    `${kind}_removed`,
    `This run needs the ${kind} ${name}, which the policy no longer has.`,
    'Put it back in client.yaml until the runs that use it have finished.',
  );
}
