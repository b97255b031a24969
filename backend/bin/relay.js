#!/usr/bin/env node
// The `relay` command: sets up whatever is missing, then runs the CLI on Node 24.
import { build, CLI_ENTRY } from './lib/build.js';
import { runNode } from './lib/children.js';
import { launch } from './lib/launch.js';
import { prepareTools } from './lib/prepare-tools.js';

const WITHOUT_A_DATABASE = ['read', 'redact', 'help', '--help'];

await launch(async (args) => {
  const needsDatabase = !WITHOUT_A_DATABASE.includes(
    args.find((arg) => arg !== '--json') ?? 'help',
  );
  await prepareTools({ postgres: needsDatabase && !process.env.DATABASE_URL });
  await build('backend');
  return runNode([CLI_ENTRY, ...args]);
});
