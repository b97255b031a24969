#!/usr/bin/env node
// The `relay` command: sets up whatever is missing, then runs the CLI on Node 24.
import { build, CLI_ENTRY } from './lib/build.js';
import { runNode } from './lib/children.js';
import { launch } from './lib/launch.js';
import { prepareTools } from './lib/prepare-tools.js';

await launch(async (args) => {
  await prepareTools({ postgres: !process.env.DATABASE_URL });
  await build('backend');
  return runNode([CLI_ENTRY, ...args]);
});
