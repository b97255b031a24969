import { globSync, readFileSync } from 'node:fs';
import { packageFile } from '../../src/support/index.ts';

/** An example client's folder, for `relay.apply`, with each `[from, to]` replaced wherever it is. */
export function exampleFiles({ slug }, ...edits) {
  const cwd = packageFile('..', 'workflows', slug);
  const files = globSync('**/*.{yaml,md}', { cwd }).map((path) => [
    path,
    readFileSync(`${cwd}/${path}`, 'utf8'),
  ]);
  const edit = (text) => edits.reduce((edited, [from, to]) => edited.replace(from, to), text);
  return Object.fromEntries(files.map(([path, text]) => [path, edit(text)]));
}
