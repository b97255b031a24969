import type { Command } from 'commander';
import { run } from './action.ts';

const load = () => import('./holds.ts');

export function addRetentionCommands(program: Command, keys: Command): void {
  keys
    .command('rotate <client>')
    .description('encrypt a client’s content under a new key; run it again to resume')
    .action(run(async () => (await import('./keys-rotate.ts')).rotateKey));
  keys
    .command('change-master')
    .description('replace RELAY_MASTER_KEY with the value of RELAY_NEW_MASTER_KEY')
    .action(run(async () => (await import('./keys-rotate.ts')).changeMasterKey));

  const hold = program.command('hold').description('legal holds, which suspend retention');
  hold
    .command('add <client>')
    .description('keep all of a client’s content, or one run’s, until the hold is released')
    .requiredOption('--reason <text>', 'why, for whoever later asks whether it can go')
    .option('--run <id>', 'only this run')
    .action(run(async () => (await load()).addHold));
  hold
    .command('list <client>')
    .description('list the holds in force')
    .action(run(async () => (await load()).listHolds));
  hold
    .command('release <client> <id>')
    .description('end a hold; content that is past its retention is then deleted')
    .action(run(async () => (await load()).endHold));
}
