import { z } from 'zod';
import { findProcess } from '../clients/index.ts';
import { setStopSwitch } from '../operations/index.ts';
import type { Given, Report } from './action.ts';
import { parseGiven } from './given.ts';
import { withRelay } from './installation.ts';

export const setSwitch = (stopped: boolean) => (given: Given) => {
  const named = parseGiven(given, { client: z.string(), process: z.string() });
  return withRelay(async (relay): Promise<Report> => {
    const client = await relay.directory.bySlug(named.client);
    const { id: processId, name } = findProcess(client, named.process);
    await setStopSwitch(relay, { client, processId, stopped }, null);
    const text = stopped ? `${name} is stopped. Work is accepted and held.` : `${name} is running.`;
    return { json: { process: name, stopped }, text };
  });
};
