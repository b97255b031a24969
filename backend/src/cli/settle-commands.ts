import type { Command } from 'commander';
import { run } from './action.ts';

export function addSettleCommands(program: Command): void {
  program
    .command('settle <client> <key>')
    .description('show a write whose outcome is unknown, or say whether it happened')
    .option('--step <name>', 'which write, if the run has several that are unknown')
    .option('--there', 'the record is in the target')
    .option('--id <id>', 'with --there: the record’s id')
    .option('--resend', 'the record is not in the target: send it again')
    .action(run(async () => (await import('./settle.ts')).settle));
}
