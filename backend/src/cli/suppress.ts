import { z } from 'zod';
import { MOST_BYTES } from '../fairness/index.ts';
import {
  type ListChange,
  addressIn,
  changeSuppressions,
  readAddresses,
} from '../oversight/index.ts';
import { RelayError } from '../support/index.ts';
import type { Given, Report } from './action.ts';
import { parseGiven } from './given.ts';
import { withRelay } from './installation.ts';
import { loadFile } from './load-file.ts';

async function orderOf(given: Given) {
  const { client, file, column, ...typed } = parseGiven(given, {
    client: z.string(),
    addresses: z.array(z.string()),
    file: z.string().optional(),
    column: z.string().optional(),
  });
  const addresses = typed.addresses
    .map((text, index) => addressIn(text) ?? refuse(`Address ${index + 1} is not a mail address.`))
    .concat(file === undefined ? [] : readAddresses(await wholeFile(file), column));
  if (addresses.length === 0) refuse('No address was given.');
  return { slug: client, addresses };
}

function refuse(message: string): never {
  throw new RelayError('bad_usage', message, 'Give addresses such as ann@mail.example, or --file.');
}

async function wholeFile(file: string): Promise<Buffer> {
  const bytes = await loadFile(file, MOST_BYTES);
  if (bytes.length <= MOST_BYTES) return bytes;
  const message = `The file is larger than ${MOST_BYTES / 1024 / 1024} MB.`;
  throw new RelayError('too_large', message, 'Nothing was changed. Give it in parts.');
}

async function change(given: Given, action: ListChange['action']): Promise<Report> {
  const { slug, addresses } = await orderOf(given);
  return withRelay(async (relay) => {
    const client = await relay.directory.bySlug(slug);
    const count = await changeSuppressions(relay, { client, action, addresses }, null);
    const others = `${action === 'added' ? 'already' : 'not'} on the list`;
    return {
      json: { given: addresses.length, [action]: count },
      text: `${count} ${action}; ${addresses.length - count} ${others}.`,
    };
  });
}

export const add = (given: Given) => change(given, 'added');
export const remove = (given: Given) => change(given, 'removed');

export async function check(given: Given): Promise<Report> {
  const { slug, addresses } = await orderOf(given);
  return withRelay(async ({ directory }) => {
    const client = await directory.bySlug(slug);
    const results = await Promise.all(
      addresses.map(async (address) => ({
        address,
        suppressed: await directory.isSuppressed(client, address),
      })),
    );
    const lines = results.map(
      ({ address, suppressed }) => `${address}: ${suppressed ? 'suppressed' : 'not suppressed'}`,
    );
    return { json: { addresses: results }, text: lines.join('\n') };
  });
}
