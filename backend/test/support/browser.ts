import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import { describe, test } from 'vitest';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome'];
const HOW_TO_GET_IT =
  'Browser tests need Chromium on PATH. On Debian: `sudo apt-get install chromium`.';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => COMMANDS.map((command) => join(folder, command)))
  .find((file) => existsSync(file));

/** Like `describe`, but without Chromium the suite is reported as skipped and says why. */
export function describeInBrowser(name: string, defineTests: () => void): void {
  if (executablePath) {
    describe(name, defineTests);
    return;
  }
  test(name, ({ skip }) => {
    console.warn(HOW_TO_GET_IT);
    skip(HOW_TO_GET_IT);
  });
}

/** A headless Chromium with an empty profile and no traffic of its own. Close it when done. */
export function launchBrowser(): Promise<Browser> {
  if (!executablePath) throw new Error(HOW_TO_GET_IT);
  return chromium.launch({
    executablePath,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-gpu',
      '--disable-quic',
      '--disable-sync',
      '--no-first-run',
    ],
  });
}
