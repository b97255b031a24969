import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/support/index.ts';

const root = packageFile('..');
const entriesOf = (folder, options) =>
  readdir(join(root, folder), { withFileTypes: true, ...options });
const slugs = (await entriesOf('workflows'))
  .filter((each) => each.isDirectory())
  .map(({ name }) => name);

test('there are example clients to look for', () => {
  expect(slugs.length).toBeGreaterThanOrEqual(3);
});

test.each(['backend/src', 'nodes', 'credentials'])('%s names no example client', async (folder) => {
  const files = (await entriesOf(folder, { recursive: true }))
    .filter((each) => each.isFile())
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)));
  const mentions = [];
  for (const file of files) {
    const text = `${file}\n${await readFile(join(root, file), 'utf8')}`.toLowerCase();
    mentions.push(...slugs.filter((slug) => text.includes(slug)).map((slug) => `${file}: ${slug}`));
  }
  expect(files).not.toEqual([]);
  expect(mentions).toEqual([]);
});
