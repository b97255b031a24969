import { type Environment, RelayError } from '../support/index.ts';
import type { Policy } from './policy-schema.ts';
import { secretOf } from './target-schema.ts';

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
export function secretVariablesOf({
  client,
  providers,
  sources,
  targets,
  notify,
}: Policy): string[] {
  const names = [
    ...Object.values(providers).flatMap((provider) => [
      ...(provider.kind === 'bedrock' && provider.access_key_id ? [provider.access_key_id] : []),
      ...(provider.secret ? [provider.secret] : []),
    ]),
    ...Object.values(targets).flatMap((target) =>
      target.kind === 'http' && target.auth ? secretOf(target.auth) : [],
    ),
    ...Object.values(sources).flatMap((source) =>
      source.kind === 'http' && source.auth ? source.auth.bearer : [],
    ),
    ...(notify.webhook ? [notify.webhook.secret] : []),
  ];
  return [...new Set(names)].map((name) => secretVariable(client, name));
}
