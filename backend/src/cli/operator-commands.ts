import type { Command } from 'commander';
import { run } from './action.ts';

export function addOperatorCommands(program: Command): void {
  program
    .command('replay <client>')
    .description('preview a replay of one run or many; with --yes, do it')
    .option('--key <key>', 'the runs with this business key, reference or id')
    .option('--process <name>', 'only this process')
    .option('--standing <word>', 'attention, invalid, write_refused, stalled, open or completed')
    .option('--since <time>', 'only runs from this ISO date or time')
    .option('--latest', 'move each run to the current version, where that fits')
    .option('--yes', 'replay, and do not only preview')
    .action(run(async () => (await import('./replay.ts')).replayRuns));
  program
    .command('stop <client> <process>')
    .description('hold a process’s model calls and writes; new work is still accepted')
    .action(run(async () => (await import('./stop.ts')).setSwitch(true)));
  program
    .command('resume <client> <process>')
    .description('continue a stopped process')
    .action(run(async () => (await import('./stop.ts')).setSwitch(false)));
}
