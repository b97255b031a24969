import type { Command } from 'commander';
import { run } from './action.ts';

const VERBS = [
  ['add', 'send these addresses no more messages'],
  ['remove', 'take addresses off the list'],
  ['check', 'say which of these addresses are on the list'],
] as const;

export function addSuppressCommands(program: Command): void {
  const suppress = program.command('suppress').description('addresses that get no messages');
  for (const [verb, description] of VERBS) {
    suppress
      .command(`${verb} <client> [addresses...]`)
      .description(description)
      .option('--file <path>', 'a CSV, or a list with an address on each line')
      .option('--column <heading>', 'the file’s column to use, if several hold addresses')
      .action(run(async () => (await import('./suppress.ts'))[verb]));
  }
}
