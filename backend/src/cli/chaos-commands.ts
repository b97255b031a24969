import type { Command } from 'commander';
import { run } from './action.ts';

export function addChaosCommands(program: Command): void {
  program
    .command('chaos')
    .description('kill, freeze and restart a throwaway Relay under load, and check its promises')
    .option('--seed <number>', 'decides the traffic and the plan of faults', '1')
    .option('--short', 'one small round, without n8n')
    .option('--keep', 'leave the logs and the database in their temporary folder')
    .action(run(async () => (await import('./chaos.ts')).chaos));
}
