import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import {
  type AiStep,
  type Client,
  type Directory,
  type Policy,
  pinTo,
  readSecret,
} from '../clients/index.ts';
import { type Clock, type Environment, type Log, RelayError } from '../support/index.ts';
import { checkModel } from './check-model.ts';
import { type Model, connectModel, unsent } from './model.ts';
import { unavailable } from './read-failure.ts';

interface EgressParts {
  directory: Directory;
  environment: Environment;
  clock: Clock;
  log: Log;
}

/** The one egress point: nothing else in Relay can reach a model provider. */
export function createEgress({ directory, environment, clock, log }: EgressParts) {
  // Keyed by their settings, so that a limit on concurrency outlasts an unrelated `apply`.
  const connections = new LRUCache<string, Model, () => Model>({
    max: 1000,
    memoMethod: (_key, _stale, { context: connect }) => connect(),
  });

  /** Throws unless the policy allows the step's provider. There is no second choice. */
  function modelFor(client: Client, step: AiStep): { providerName: string; model: Model } {
    const { slug, policy } = client;
    const { pin, provider } = allowedProvider(policy, step);
    const connection = connections.memo(JSON.stringify([slug, pin, provider]), {
      context: () =>
        connectModel(provider, {
          secretOf: (name) => readSecret(environment, slug, name),
          clock,
          log: log.child({ client: slug, ...pin }),
        }),
    });

    // A question can queue for minutes, and was redacted and routed by the policy of that time.
    const ask: Model['ask'] = async (question) =>
      isDeepStrictEqual((await directory.latest(client)).policy, policy)
        ? connection.ask(question)
        : unsent(unavailable('policy_changed', 'The policy changed, so nothing was sent.'));
    return { providerName: pin.provider, model: { ...connection, ask } };
  }

  return { modelFor };
}

function allowedProvider(policy: Policy, step: AiStep) {
  const { pin } = step;
  const provider = pin && policy.providers[pin.provider];
  if (!pin || !provider || !isDeepStrictEqual(pinTo(pin.provider, provider), pin)) {
    throw notAllowed(
      `The policy no longer has the provider and region that ${step.name} was given.`,
    );
  }
  const [mistake] = checkModel(step, provider);
  if (mistake) throw notAllowed(mistake.message);
  return { pin, provider };
}

function notAllowed(cause: string): RelayError {
  return new RelayError(
    'provider_not_allowed',
    `${cause} Nothing was sent.`,
    'Move the run to the current version with relay replay --latest, or restore the provider in client.yaml.',
  );
}
