import type { Command } from 'commander';
import { run } from './action.ts';

const load = () => import('./subject.ts');

export function addSubjectCommands(program: Command): void {
  const subject = program
    .command('subject')
    .description('the rights of a person whom runs are about');
  subject
    .command('record <client> <run>')
    .description('explain a decision; with --json or --out, give its whole record')
    .option('--out <file>', 'write the record to a new .pdf or .json file')
    .action(run(async () => (await load()).showRecord));
  subject
    .command('export <client> <identifier>')
    .description('all that is held under an address, a reference or a run’s id, as JSON')
    .option('--out <file>', 'write it to a new file')
    .action(run(async () => (await load()).exportPerson));
  subject
    .command('erase <client> <identifier>')
    .description('erase all that is held under an address, a reference or a run’s id')
    .option('--yes', 'do it, which cannot be undone; without this the runs are only counted')
    .action(run(async () => (await load()).erasePerson));
}
