import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { RelayError, systemCodeOf } from '../support/index.ts';

/** Stops one byte past the limit, which is enough for the file to be refused. */
export async function loadFile(file: string, mostBytes: number): Promise<Buffer> {
  try {
    return await buffer(createReadStream(file, { end: mostBytes }));
  } catch (error) {
    const message = `${file} cannot be opened (${systemCodeOf(error) ?? 'no reason given'}).`;
    throw new RelayError('file_not_opened', message, 'Give the path of a file that you may read.');
  }
}
