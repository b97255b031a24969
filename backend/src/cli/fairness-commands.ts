import type { Command } from 'commander';
import { run } from './action.ts';

export function addFairnessCommands(program: Command): void {
  const fairness = program.command('fairness').description('check screening for unequal treatment');
  fairness
    .command('file <file>', { isDefault: true })
    .description('impact ratios from a CSV with a row per applicant (the default)')
    .option('--traits <list>', 'further columns to compare by')
    .action(run(async () => (await import('./fairness-file.ts')).fairnessOfFile));
}
