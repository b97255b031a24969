import { Command } from 'commander';

/** What a command gives back: the same facts for a program and for a person. */
export interface Report {
  json: unknown;
  text: string;
}

/** A command's arguments by name, and its options. Each command parses its own. */
export type Given = Record<string, unknown>;
type Action = (given: Given) => Promise<Report | undefined>;

/** The code is loaded only when the command runs, so that `--help` is quick. */
function run(load: () => Promise<Action>) {
  return async function (this: Command): Promise<void> {
    const named = this.registeredArguments.map((argument, index): [string, unknown] => [
      argument.name(),
      this.processedArgs[index],
    ]);
    const given: Given = { ...this.optsWithGlobals(), ...Object.fromEntries(named) };
    const report = await (await load())(given);
    if (report) console.log(given.json ? JSON.stringify(report.json) : report.text);
  };
}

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

  const keys = program.command('keys').description('API keys, for n8n’s credentials');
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

  const people = program.command('people').description('who may sign in to the pages');
  people
    .command('add <client> <email>')
    .description('let someone review a client’s work')
    .requiredOption('--name <name>', 'their name, as decisions will show it')
    .action(run(async () => (await import('./people.ts')).addPerson));

  return program;
}
