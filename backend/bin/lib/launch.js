/** The launcher's counterpart of `RelayError`, which it cannot import before the first build. */
export class SetupError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {string} suggestion
   */
  constructor(code, message, suggestion) {
    super(message);
    this.problem = { code, message, suggestion };
  }
}

/**
 * Runs an entry point and reports a failure in the same form as the CLI does.
 * @param {(args: string[]) => Promise<number>} main Resolves to the exit code.
 */
export async function launch(main) {
  const args = process.argv.slice(2);
  try {
    process.exitCode = await main(args);
  } catch (error) {
    reportFailure(error, { json: args.includes('--json') });
    process.exitCode = 1;
  }
}

/**
 * @param {unknown} error
 * @param {{ json: boolean }} options
 */
export function reportFailure(error, { json }) {
  const problem =
    error instanceof SetupError
      ? error.problem
      : {
          code: 'setup_failed',
          message: `Set-up failed. ${String(error)}`,
          suggestion: 'Check that the checkout and the cache (RELAY_CACHE_DIR) can be written to.',
        };
  if (json) console.log(JSON.stringify({ error: problem }));
  else console.error(`${problem.message}\n${problem.suggestion}`);
}
