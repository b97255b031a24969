import { CommanderError } from 'commander';
import { RelayError, createLog, problem, problemOf } from '../support/index.ts';

/** With `--json`, a refusal has the same shape as over HTTP. */
export function reportFailure(error: unknown, asJson: boolean): void {
  const isUsage = error instanceof CommanderError;
  if (!isUsage && !(error instanceof RelayError))
    createLog('error').error({ fault: error }, 'fault');
  const cause = isUsage
    ? problem('bad_usage', error.message.replace(/^error: /, ''), 'See relay --help.')
    : problemOf(error);
  if (asJson) console.log(JSON.stringify({ error: cause }));
  else console.error(`${cause.message}\n${cause.suggestion}`);
  process.exitCode = 1;
}
