import { onTestFinished, vi } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';

/** Runs `relay` on the test's database, and gives what it printed and its exit code. */
export async function command(relay, ...words) {
  onTestFinished(() => vi.unstubAllEnvs());
  for (const [name, value] of Object.entries(relay.environment)) vi.stubEnv(name, value);
  const printed = vi.spyOn(console, 'log').mockReturnValue();
  try {
    await createProgram().parseAsync(words, { from: 'user' });
    const [text] = printed.mock.lastCall;
    const json = words.includes('--json') ? JSON.parse(text) : undefined;
    return { text, json, exitCode: process.exitCode ?? 0 };
  } finally {
    printed.mockRestore();
    process.exitCode = undefined;
  }
}
