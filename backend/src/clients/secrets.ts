import { type Environment, RelayError } from '../support/index.ts';
import type { Policy } from './policy-schema.ts';

/** The slug is in the name, so that one client's definitions cannot reach another's secrets. */
function secretVariable(slug: string, name: string): string {
  return `RELAY_SECRET_${slug.replaceAll('-', '_')}__${name}`.toUpperCase();
}

export function readSecret(environment: Environment, slug: string, name: string): string {
  const variable = secretVariable(slug, name);
  const secret = environment[variable]?.trim();
  if (secret && /^[ -~]+$/.test(secret)) return secret;
  throw new RelayError(
    'secret_missing',
    `The backend has no usable value for the secret ${name}.`,
    `Set ${variable}, on one line, and restart the backend. Waiting runs then continue.`,
  );
}

/** The variables that the backend needs for a policy. */
export function secretVariablesOf({ client, providers, targets, notify }: Policy): string[] {
  const names = [
    ...Object.values(providers).map(({ secret }) => secret),
    ...Object.values(targets).flatMap((target) =>
      target.kind === 'http' && target.auth ? target.auth.bearer : [],
    ),
    ...(notify.webhook ? [notify.webhook.secret] : []),
  ];
  return [...new Set(names)].map((name) => secretVariable(client, name));
}
