import type { Command } from 'commander';

/** What a command gives back: the same facts for a program and for a person. */
export interface Report {
  json: unknown;
  text: string;
}

/** A command's arguments by name, and its options. Each command parses its own. */
export type Given = Record<string, unknown>;
type Action = (given: Given) => Promise<Report | undefined>;

/** The code is loaded only when the command runs, so that `--help` is quick. */
export function run(load: () => Promise<Action>) {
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
