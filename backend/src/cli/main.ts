import { CommanderError } from 'commander';
import { createProgram } from './program.ts';

const wantsJson = process.argv.includes('--json');

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError && error.code.startsWith('commander.help'))) {
    const { reportFailure } = await import('./report-failure.ts');
    reportFailure(error, wantsJson);
  }
}
