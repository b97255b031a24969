import Fastify, { LogController } from 'fastify';
import { createAudit } from './audit/index.ts';
import { createDirectory } from './clients/index.ts';
import { LIMITS, api, createCapacity, createMetrics } from './http/index.ts';
import { startJobs } from './jobs/index.ts';
import { type Presence, createLedger, createPresence } from './ledger/index.ts';
import { pages } from './pages/index.ts';
import { createSources } from './sources/index.ts';
import { createEngine } from './steps/index.ts';
import {
  type Clock,
  type Database,
  type Log,
  MINUTE,
  type Settings,
  createLog,
  openDatabase,
  prepareDatabase,
  systemClock,
} from './support/index.ts';

export interface Surroundings {
  clock?: Clock;
  log?: Log;
}

export type Relay = Awaited<ReturnType<typeof openRelay>>;

/** Migrates the database and connects as its owner. The pages, jobs and commands work on this. */
export async function openRelay(settings: Settings, surroundings: Surroundings = {}) {
  const { clock = systemClock, log = createLog(settings.logLevel) } = surroundings;
  const database = openDatabase(settings.databaseUrl, log);
  try {
    const { masterKey, apiUrl } = await prepareDatabase(
      database,
      settings.databaseUrl,
      settings.masterSecret,
    );
    const presence = createPresence(settings.databaseUrl, log);
    const common = { settings, clock, log, masterKey, apiUrl, presence };
    const audit = createAudit({ database, masterKey, clock });
    const close = () => presence.close().finally(() => database.end());
    return { ...common, ...recordsOn(database, common), audit, close };
  } catch (error) {
    await database.end();
    throw error;
  }
}

function recordsOn(
  database: Database,
  {
    settings,
    clock,
    masterKey,
    presence,
  }: { settings: Settings; clock: Clock; masterKey: Buffer; presence: Presence },
) {
  const directory = createDirectory(database, masterKey);
  const ledger = createLedger({ database, directory, clock, stallMs: settings.stallMs, presence });
  return { database, directory, ledger, sources: createSources(settings.environment, clock) };
}

/** The API and the pages, not yet listening. The API gets its own, restricted, connections. */
export async function createServer(
  relay: Relay,
  { answerWithinMs = MINUTE, limits = LIMITS } = {},
) {
  const { settings, clock, log } = relay;
  await relay.presence.holder();
  const { database, ...records } = recordsOn(openDatabase(relay.apiUrl, log), relay);
  const metrics = createMetrics(database, clock);
  const ledger = metrics.watching(records.ledger);
  const engine = createEngine({
    ...records,
    ledger,
    clock,
    log,
    environment: settings.environment,
  });

  const server = Fastify({
    loggerInstance: log,
    // Fastify's own lines hold addresses, and a search or a link has content in its address.
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: settings.trustedProxies,
    // An upload that stalls gives back the room that it holds.
    requestTimeout: 2 * MINUTE,
    // The API refuses in its own words while it stops.
    return503OnClosing: false,
    // This limit also covers `preClose`, and would close the database under a slow attempt.
    pluginTimeout: 0,
    onProtoPoisoning: 'remove',
    onConstructorPoisoning: 'remove',
  });
  server.addHook('onResponse', (request, reply, done) => {
    const { method, routeOptions } = request;
    const ms = Math.round(reply.elapsedTime);
    log.info({ method, route: routeOptions.url, status: reply.statusCode, ms }, 'request');
    done();
  });
  server.addHook('preClose', engine.stop);
  server.addHook('onClose', () => database.end());
  await server.register(api, {
    database,
    engine,
    answerWithinMs,
    metrics,
    capacity: createCapacity(limits),
    metricsToken: settings.metricsToken,
  });
  await server.register(pages, relay);
  return server;
}

/** The whole backend: the server, listening, and its background jobs. */
export async function serve(relay: Relay) {
  const server = await createServer(relay);
  const stopJobs = await startJobs(relay);
  const stop = async () => {
    await Promise.all([server.close(), stopJobs()]);
  };
  try {
    const { host, port } = relay.settings;
    return { url: await server.listen({ host, port }), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
