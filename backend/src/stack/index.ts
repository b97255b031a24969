export { freePort } from './free-port.ts';
export { keptSecrets } from './kept-secrets.ts';
export { startPostgres, type RunningPostgres } from './start-postgres.ts';
export { startN8n, type RunningN8n } from './start-n8n.ts';
export type { N8nApi, N8nExecution } from './n8n-api.ts';
export { createScratchDatabase } from './scratch-database.ts';
export { serveCommand, startBackend } from './start-backend.ts';
export { didNotStart, startServer } from './start-server.ts';
