import { dirname, delimiter } from 'node:path';
import { RelayError } from '../support/index.ts';
import { LOOPBACK } from './free-port.ts';

export interface N8nSettings {
  folder: string;
  databaseUrl: string;
  url: string;
  port: number;
  brokerPort: number;
  encryptionKey: string;
  owner: { email: string; passwordHash: string };
}

const NO_CALLS_HOME_OR_POP_UPS = {
  N8N_DISABLED_MODULES: 'mcp-registry,instance-ai',
  N8N_DIAGNOSTICS_ENABLED: 'false',
  N8N_DYNAMIC_BANNERS_ENABLED: 'false',
  N8N_HIRING_BANNER_ENABLED: 'false',
  N8N_LICENSE_AUTO_RENEW_ENABLED: 'false',
  N8N_PERSONALIZATION_ENABLED: 'false',
  N8N_TEMPLATES_ENABLED: 'false',
  N8N_VERIFIED_PACKAGES_ENABLED: 'false',
  N8N_VERSION_NOTIFICATIONS_ENABLED: 'false',
  N8N_VERSION_NOTIFICATIONS_WHATS_NEW_ENABLED: 'false',
};

/** All that n8n is given. Workflows run inside it, so it inherits none of Relay's secrets. */
export function n8nEnvironment(settings: N8nSettings): Record<string, string> {
  return {
    // n8n starts its task runner as `node`.
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: settings.folder,
    NODE_ENV: 'production',
    GENERIC_TIMEZONE: Intl.DateTimeFormat().resolvedOptions().timeZone,
    N8N_USER_FOLDER: settings.folder,
    N8N_ENCRYPTION_KEY: settings.encryptionKey,
    N8N_GRACEFUL_SHUTDOWN_TIMEOUT: '10',

    N8N_HOST: LOOPBACK,
    N8N_LISTEN_ADDRESS: LOOPBACK,
    N8N_PORT: String(settings.port),
    N8N_EDITOR_BASE_URL: settings.url,
    N8N_WEBHOOK_URL: settings.url,
    N8N_RUNNERS_BROKER_LISTEN_ADDRESS: LOOPBACK,
    N8N_RUNNERS_BROKER_PORT: String(settings.brokerPort),
    // Loopback has no TLS, and the editor would refuse to sign anyone in.
    N8N_SECURE_COOKIE: 'false',

    N8N_INSTANCE_OWNER_MANAGED_BY_ENV: 'true',
    N8N_INSTANCE_OWNER_EMAIL: settings.owner.email,
    N8N_INSTANCE_OWNER_PASSWORD_HASH: settings.owner.passwordHash,
    N8N_INSTANCE_OWNER_FIRST_NAME: 'Relay',
    N8N_INSTANCE_OWNER_LAST_NAME: 'Operator',

    ...databaseVariables(settings.databaseUrl),
    ...NO_CALLS_HOME_OR_POP_UPS,
  };
}

/** n8n takes no connection URL, only its parts. */
function databaseVariables(databaseUrl: string): Record<string, string> {
  const url = URL.parse(databaseUrl);
  if (!url?.hostname || !url.username || url.pathname.length < 2) {
    throw new RelayError(
      'bad_database_url',
      'n8n needs a database address with a user, a host and a database name.',
      'Set DATABASE_URL in the form postgres://relay:password@localhost/relay.',
    );
  }
  const sslMode = url.searchParams.get('sslmode') ?? 'disable';
  return {
    DB_TYPE: 'postgresdb',
    DB_POSTGRESDB_HOST: url.hostname.replace(/^\[|\]$/g, ''),
    DB_POSTGRESDB_PORT: url.port || '5432',
    DB_POSTGRESDB_USER: decodeURIComponent(url.username),
    DB_POSTGRESDB_PASSWORD: decodeURIComponent(url.password),
    DB_POSTGRESDB_DATABASE: decodeURIComponent(url.pathname.slice(1)),
    DB_POSTGRESDB_SCHEMA: 'n8n',
    DB_POSTGRESDB_SSL_ENABLED: String(sslMode !== 'disable'),
    DB_POSTGRESDB_SSL_REJECT_UNAUTHORIZED: String(sslMode !== 'no-verify'),
  };
}
