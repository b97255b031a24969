import type { Command } from 'commander';
import { run } from './action.ts';

const load = () => import('./people.ts');

export function addPeopleCommands(program: Command): void {
  const people = program.command('people').description('who may sign in to the pages');
  people
    .command('invite <client> <email>')
    .description('give someone roles, and print the link with which they choose a password')
    .requiredOption('--name <name>', 'their name, as decisions will show it')
    .option('--roles <list>', 'any of reviewer, operator and viewer', 'reviewer')
    .action(run(async () => (await load()).invitePerson));
  people
    .command('list <client>')
    .description('list a client’s people and their roles')
    .action(run(async () => (await load()).listPeople));
  people
    .command('remove <client> <email>')
    .description('take away all of someone’s roles at a client')
    .action(run(async () => (await load()).removePerson));
  people
    .command('reset <email>')
    .description('end someone’s password and sessions, and print a link to choose a new one')
    .option('--authenticator', 'also remove their authenticator app')
    .action(run(async () => (await load()).resetPerson));
  people
    .command('sign-out <email>')
    .description('end all of someone’s sessions')
    .action(run(async () => (await load()).signOutPerson));
}
