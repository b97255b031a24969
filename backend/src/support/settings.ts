import { z } from 'zod';
import { RelayError } from './errors.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export const masterSecretSchema = z
  .string({ error: 'at least 32 random characters, such as `openssl rand -base64 32` prints' })
  .min(32);

const variables = z.object({
  DATABASE_URL: z.url({
    protocol: /^postgres(ql)?$/,
    error: 'a PostgreSQL address, such as postgres://relay:password@localhost/relay',
  }),
  RELAY_MASTER_KEY: masterSecretSchema,
  RELAY_HOST: z.string().default('127.0.0.1'),
  RELAY_PORT: z.coerce.number({ error: 'a port number' }).int().min(0).max(65535).default(4600),
  RELAY_PUBLIC_URL: z.url({ error: 'the address that people open, with https://' }).optional(),
  RELAY_N8N_URL: z.url({ protocol: /^https?$/, error: 'the address of n8n’s editor' }).optional(),
  RELAY_TRUSTED_PROXIES: z.string().default('loopback'),
  RELAY_SMTP_URL: z
    .url({
      protocol: /^smtps?$/,
      error: 'a mail server, such as smtps://user:password@mail.example',
    })
    .optional(),
  RELAY_MAIL_FROM: z.email({ error: 'the address that Relay’s mail comes from' }).optional(),
  RELAY_LOG_LEVEL: z
    .enum(['error', 'warn', 'info', 'debug'], { error: 'error, warn, info or debug' })
    .default('info'),
  RELAY_METRICS_TOKEN: masterSecretSchema.optional(),
  RELAY_SHUTDOWN_SECONDS: z.coerce
    .number({ error: 'a number of seconds, up to 3600' })
    .positive()
    .max(3600)
    .default(25),
  RELAY_STALL_SECONDS: z.coerce.number({ error: 'a number of seconds' }).positive().default(120),
});

export function readSettings(environment: Environment) {
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const { data, error } = variables.safeParse(given);
  if (!data) {
    const names = error.issues.map(({ path }) => path.join());
    throw new RelayError(
      'bad_settings',
      `Missing or wrong settings: ${names.join(', ')}.`,
      error.issues.map(({ path, message }) => `Set ${path.join()} to ${message}.`).join(' '),
    );
  }
  return {
    databaseUrl: data.DATABASE_URL,
    masterSecret: data.RELAY_MASTER_KEY,
    host: data.RELAY_HOST,
    port: data.RELAY_PORT,
    publicUrl: data.RELAY_PUBLIC_URL,
    n8nUrl: data.RELAY_N8N_URL,
    trustedProxies: data.RELAY_TRUSTED_PROXIES,
    smtpUrl: data.RELAY_SMTP_URL,
    mailFrom: data.RELAY_MAIL_FROM,
    logLevel: data.RELAY_LOG_LEVEL,
    metricsToken: data.RELAY_METRICS_TOKEN,
    shutdownMs: data.RELAY_SHUTDOWN_SECONDS * 1000,
    stallMs: data.RELAY_STALL_SECONDS * 1000,
    /** Holds the secrets and addresses that definitions name. */
    environment,
  };
}

export type Settings = ReturnType<typeof readSettings>;
