import type { Command } from 'commander';
import { run } from './action.ts';

export function addRedactCommands(program: Command): void {
  program
    .command('redact [file]')
    .description('mask a text file, or standard input')
    .option('--profile <name>', 'contract or person', 'person')
    .option(
      '--keep <list>',
      'what stays readable: dates, sums, governing_law or nothing (default: all for contract, nothing for person)',
    )
    .option('--name <names...>', 'names known to be in the text')
    .option('--jsonl', 'read {id, text, names?} lines and print {id, spans} lines')
    .action(run(async () => (await import('./redact.ts')).redactInput));
}
