import type { Command } from 'commander';
import { run } from './action.ts';

export function addFairnessCommands(program: Command): void {
  const fairness = program.command('fairness').description('check screening for unequal treatment');
  fairness
    .command('file <file>', { isDefault: true })
    .description('impact ratios from a CSV with a row per applicant (the default)')
    .option('--traits <list>', 'further columns to compare by')
    .action(run(async () => (await import('./fairness-file.ts')).fairnessOfFile));
  fairness
    .command('report <client> <process>')
    .description('impact ratios of the model and of the final decisions, from stored runs')
    .option('--threshold <score>', 'the score from which the model selects; by default, the median')
    .option('--since <date>', 'only those who applied from this day (UTC)')
    .action(run(async () => (await import('./fairness-stored.ts')).reportFairness));
  fairness
    .command('twins <client> <process>')
    .description('fail if an irrelevant detail of a stored case changes what the model is sent')
    .option('--cases <count>', 'how many of the latest runs to take', '200')
    .option('--seed <number>', 'chooses the changes', '1')
    .action(run(async () => (await import('./fairness-stored.ts')).reportTwins));
}
