import type { Command } from 'commander';
import { run } from './action.ts';

export function addReadCommands(program: Command): void {
  program
    .command('read <file>')
    .description('print the text that Relay would work on, from a mail, a document or a scan')
    .action(run(async () => (await import('./read.ts')).read));
}
