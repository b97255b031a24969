import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { DOCUMENT_DAYS } from '../../../sim/index.ts';
import { createScratchDatabase } from '../stack/index.ts';
import { RelayError } from '../support/index.ts';
import { brokeAPromise, playDocuments, playInbox } from './demo-day.ts';
import { type Stack, progress, startStack } from './demo-stack.ts';
import { addressesOf, describeAddresses, describeDay } from './demo-text.ts';
import { parseGiven } from './given.ts';
import { dataFolder, givenEnvironment, runningIn } from './installation.ts';
import type { Given, Report } from './action.ts';
import { stopSignal, whenAborted } from './stop-signal.ts';

const demoOptions = {
  json: z.boolean().default(false),
  once: z.boolean().default(false),
  enquiries: z.coerce.number().int().min(1).max(100_000),
  seed: z.coerce.number().int(),
};

export function demo(given: Given): Promise<Report | undefined> {
  const options = parseGiven(given, demoOptions);
  return untilStopped(async (cleanUp) => {
    const place = await (options.once ? throwawayPlace(cleanUp) : lastingPlace());
    const stack = await startStack(cleanUp, { ...place, seed: options.seed });
    const clients = await Promise.all([
      ...stack.inboxes.map((day) => playInbox(stack, day, options)),
      ...DOCUMENT_DAYS.map((day) => playDocuments(stack, day, options)),
    ]);
    if (clients.some(brokeAPromise)) process.exitCode = 1;

    const json = { n8n: stack.n8n.version, clients };
    const report = { json, text: clients.map(describeDay).join('\n') };
    return options.once ? report : stayUp(stack, options.json, report);
  });
}

export function up(given: Given): Promise<Report | undefined> {
  const { json } = parseGiven(given, { json: demoOptions.json });
  return untilStopped(async (cleanUp) => {
    const stack = await startStack(cleanUp, { ...(await lastingPlace()), seed: 1 });
    return stayUp(stack, json, { json: { n8n: stack.n8n.version }, text: 'Everything is up.' });
  });
}

function stayUp(stack: Stack, asJson: boolean, { json, text }: { json: object; text: string }) {
  const addresses = addressesOf(stack);
  console.log(
    asJson ? JSON.stringify({ ...json, addresses }) : `${text}\n${describeAddresses(addresses)}`,
  );
  return Promise.withResolvers<never>().promise;
}

/** Whatever `work` is doing when Ctrl-C comes, what it has started is stopped, last first. */
export async function untilStopped(work: (cleanUp: AsyncDisposableStack) => Promise<Report>) {
  const signal = stopSignal();
  const cleanUp = new AsyncDisposableStack();
  try {
    return await Promise.race([work(cleanUp), whenAborted(signal).then(() => undefined)]);
  } finally {
    progress('Stopping…');
    await cleanUp.disposeAsync();
    // `work` may be in the middle of starting something, which ends when this process does.
    if (signal.aborted) process.exit(130);
  }
}

async function lastingPlace() {
  const folder = dataFolder();
  if (!(await runningIn(folder))) return { folder, given: await givenEnvironment() };
  const suggestion = 'Stop it with Ctrl-C, or set RELAY_DATA_DIR to another folder.';
  throw new RelayError('folder_in_use', `Relay is already running on ${folder}.`, suggestion);
}

async function throwawayPlace(cleanUp: AsyncDisposableStack) {
  const folder = await mkdtemp(join(tmpdir(), 'relay-demo-'));
  cleanUp.defer(() => rm(folder, { recursive: true, force: true }));
  const { DATABASE_URL: serverUrl } = await givenEnvironment();
  const scratch = serverUrl ? await createScratchDatabase(serverUrl) : undefined;
  cleanUp.defer(() => scratch?.drop());
  return { folder, given: { DATABASE_URL: scratch?.url } };
}
