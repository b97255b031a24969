export { freePort } from './free-port.ts';
export { keptSecrets } from './kept-secrets.ts';
export { startPostgres, type RunningPostgres } from './start-postgres.ts';
