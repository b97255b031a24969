import { type RunItem, openIntake, runItemOf, takeFromSource } from '../steps/index.ts';
import { type Failed, eachItem, failingAlone, whenAllDone, withinTime } from './batch.ts';
import {
  intakeRequest,
  intakeResponse,
  lookupRequest,
  sourceRequest,
  sourceResponse,
} from './contract.ts';
import { type Api, type RouteParts, takes, executionOf } from './route.ts';
import { createSlowItems } from './slow-items.ts';

export function runRoutes(api: Api, parts: RouteParts): void {
  const { database, engine, auth, admission, answerWithinMs } = parts;
  const answerInTime = createSlowItems<RunItem | Failed>(answerWithinMs);

  api.post(
    '/v1/intake',
    {
      onRequest: auth.requires('intake'),
      schema: takes('Start a run for each item, or find it', intakeRequest, intakeResponse),
    },
    async (request) => {
      const { process, mode, execution, items } = request.body;
      const { client } = auth.callerOf(request);
      const call = { client, process, mode, execution: executionOf(execution) };
      const takeIn = await openIntake(engine, call);
      const start = (item: (typeof items)[number]) => admission.track(request, takeIn(item));
      return answerInTime([client.id, process, mode], items, failingAlone(request.log, start));
    },
  );

  api.post(
    '/v1/sources/intake',
    {
      onRequest: auth.requires('intake'),
      schema: takes('Start a run for each new document', sourceRequest, sourceResponse),
    },
    async (request) => {
      const { process, mode, execution } = request.body;
      const { client } = auth.callerOf(request);
      const call = { client, process, mode, execution: executionOf(execution) };
      const { results, more } = await takeFromSource(engine, database, call, async (items) => {
        const reading = eachItem(items, request.log, (take) => admission.track(request, take()));
        return (await withinTime(answerWithinMs, reading)).results;
      });
      const finished = results.filter((result) => result.outcome !== 'working');
      return { results: finished, more: more || finished.length < results.length };
    },
  );

  api.post(
    '/v1/runs/lookup',
    {
      onRequest: auth.requires('events'),
      schema: takes('Give runs as Intake gave them', lookupRequest, intakeResponse),
    },
    (request) => {
      const { client } = auth.callerOf(request);
      const lookUp = async ({ run }: { run: string }) =>
        runItemOf(await engine.ledger.load(client, run));
      return whenAllDone(eachItem(request.body.items, request.log, lookUp));
    },
  );
}
