import { Command } from 'commander';
import { run } from './action.ts';
import { addChaosCommands } from './chaos-commands.ts';
import { addFairnessCommands } from './fairness-commands.ts';
import { addOperatorCommands } from './operator-commands.ts';
import { addPeopleCommands } from './people-commands.ts';
import { addRedactCommands } from './redact-commands.ts';
import { addSettleCommands } from './settle-commands.ts';
import { addReadCommands } from './read-commands.ts';
import { addRetentionCommands } from './retention-commands.ts';
import { addSuppressCommands } from './suppress-commands.ts';
import { addSubjectCommands } from './subject-commands.ts';

export function createProgram(): Command {
  const program = new Command('relay')
    .description('Guarantees for AI steps in n8n')
    .option('--json', 'print only JSON on standard output')
    .configureOutput({ outputError: () => undefined })
    .exitOverride();

  program
    .command('demo')
    .description('start everything and play a day of the example clients through n8n')
    .option('--once', 'use a throwaway database, stop at the end, and fail if a promise broke')
    .option('--enquiries <count>', 'how many enquiries arrive', '160')
    .option('--seed <number>', 'the simulator’s seed', '1')
    .action(run(async () => (await import('./demo.ts')).demo));
  program
    .command('up')
    .description('start PostgreSQL, the backend, n8n and the simulator, with no traffic')
    .action(run(async () => (await import('./demo.ts')).up));
  program
    .command('serve')
    .description('run the backend alone')
    .action(run(async () => (await import('./serve.ts')).serveUntilStopped));

  program
    .command('apply <folders...>')
    .description('check clients’ folders, show what differs, and store it as a new version')
    .option('--draft', 'use the new version for test runs only')
    .option('--dry-run', 'store nothing')
    .action(run(async () => (await import('./apply.ts')).apply));

  const keys = program.command('keys').description('API keys for n8n, and encryption keys');
  keys
    .command('create <client>')
    .description('make a key, and show it this once')
    .option('--label <text>', 'what it is for', 'n8n')
    .option('--scopes <list>', 'what it may do', 'intake,steps,events')
    .action(run(async () => (await import('./keys.ts')).createKey));
  keys
    .command('list <client>')
    .description('list a client’s keys')
    .action(run(async () => (await import('./keys.ts')).listKeys));
  keys
    .command('revoke <id>')
    .description('refuse a key from now on')
    .action(run(async () => (await import('./keys.ts')).revokeKey));

  program
    .command('audit')
    .description('the log of who saw and did what')
    .command('verify')
    .description('check that no entry or decision has been altered')
    .action(run(async () => (await import('./audit.ts')).verifyAudit));

  addChaosCommands(program);
  addFairnessCommands(program);
  addOperatorCommands(program);
  addSettleCommands(program);
  addPeopleCommands(program);
  addRedactCommands(program);
  addReadCommands(program);
  addRetentionCommands(program, keys);
  addSuppressCommands(program);
  addSubjectCommands(program);
  return program;
}
