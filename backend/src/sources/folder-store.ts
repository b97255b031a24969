import { readFile, readdir, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { FolderSource } from '../clients/index.ts';
import { checkLimit } from '../documents/index.ts';
import { type Clock, RelayError, SECOND, systemCodeOf } from '../support/index.ts';
import { type Listed, type Store, unavailable } from './store.ts';

// Hidden files, Word's locks, unfinished downloads, and the records that go with documents.
const NOT_A_DOCUMENT = /(^|\/)(\.|~\$|thumbs\.db$|desktop\.ini$)|\.(json|tmp|part|crdownload)$/i;

/** `lease.pdf` is a document, and `lease.pdf.json`, if it is there, is its record. */
export function folderStore({ path: root, settle_seconds }: FolderSource, clock: Clock): Store {
  async function describe(name: string): Promise<Listed[]> {
    const file = await unlessGone(stat(join(root, name)));
    if (!file || clock().getTime() - file.ctimeMs < settle_seconds * SECOND) return [];
    return [{ name, version: `${file.size}/${file.mtimeMs}`, fields: () => recordOf(name) }];
  }

  async function recordOf(name: string): Promise<Record<string, unknown>> {
    const bytes = await fetch(`${name}.json`);
    try {
      return bytes ? z.looseObject({}).parse(JSON.parse(new TextDecoder().decode(bytes))) : {};
    } catch {
      const message = 'The .json file beside the document is not a JSON object.';
      throw new RelayError('bad_input', message, 'Correct it, then save the document again.');
    }
  }

  async function fetch(name: string): Promise<Buffer | undefined> {
    const file = await unlessGone(stat(join(root, name)));
    // A share that is not mounted must not look like a file that was removed.
    if (!file) return stat(root).then(() => undefined, failed);
    checkLimit('bytes', file.size);
    return unlessGone(readFile(join(root, name)));
  }

  async function list(): Promise<Listed[]> {
    const entries = await readdir(root, { recursive: true, withFileTypes: true }).catch(failed);
    const names = entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative(root, join(parentPath, name)))
      .filter((name) => !NOT_A_DOCUMENT.test(name));
    return (await pLimit(32).map(names.sort(), describe)).flat();
  }

  return { list, fetch };
}

/** The system's own message holds the file's name. */
function failed(error: unknown): never {
  throw unavailable(systemCodeOf(error));
}

function unlessGone<Result>(reading: Promise<Result>): Promise<Result | undefined> {
  return reading.catch((error: unknown) =>
    systemCodeOf(error) === 'ENOENT' ? undefined : failed(error),
  );
}
