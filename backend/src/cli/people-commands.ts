import type { Command } from 'commander';
import { run } from './action.ts';

export function addPeopleCommands(program: Command): void {
  const people = program.command('people').description('who may sign in to the pages');
  people
    .command('add <client> <email>')
    .description('let someone review a client’s work')
    .requiredOption('--name <name>', 'their name, as decisions will show it')
    .action(run(async () => (await import('./people.ts')).addPerson));
}
