import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import {
  type StepCall,
  claimWrite,
  confirmWrite,
  requestSignOff,
  runAiStep,
  sendWrite,
} from '../steps/index.ts';
import { eachItem, whenAllDone, withinTime } from './batch.ts';
import {
  aiResponse,
  claimRequest,
  confirmRequest,
  signOffResponse,
  stepRequest,
  writeResponse,
} from './contract.ts';
import { type Api, type RouteParts, takes, executionOf } from './route.ts';
import { slowSteps } from './slow-steps.ts';

type StepBody = z.infer<typeof stepRequest>;

export function stepRoutes(
  api: Api,
  { engine, auth, admission, answerWithinMs }: RouteParts,
): void {
  const onRequest = auth.requires('steps');
  const askModel = slowSteps(admission, (call) => runAiStep(engine, call));
  const send = slowSteps(admission, (call) => sendWrite(engine, call));

  function eachCall<Item extends StepBody['items'][number], Result>(
    request: FastifyRequest & { body: Omit<StepBody, 'items'> & { items: Item[] } },
    work: (call: StepCall, item: Item) => Promise<Result>,
  ) {
    const { process, step, testOnly, items } = request.body;
    const { client } = auth.callerOf(request);
    const shared = {
      client,
      process,
      step,
      testOnly,
      execution: executionOf(request.body.execution),
    };
    return eachItem(items, request.log, (item) =>
      work({ ...shared, run: item.run, fields: item.fields }, item),
    );
  }

  api.post(
    '/v1/steps/ai',
    { onRequest, schema: takes('Give each run’s answer', stepRequest, aiResponse) },
    (request) => withinTime(answerWithinMs, eachCall(request, askModel(request))),
  );

  api.post(
    '/v1/steps/signoff',
    { onRequest, schema: takes('Ask for sign-off', stepRequest, signOffResponse) },
    (request) => whenAllDone(eachCall(request, (call) => requestSignOff(engine, call))),
  );

  api.post(
    '/v1/steps/write',
    { onRequest, schema: takes('Write to an HTTP target', stepRequest, writeResponse) },
    (request) => withinTime(answerWithinMs, eachCall(request, send(request))),
  );

  api.post(
    '/v1/steps/claim',
    { onRequest, schema: takes('Claim a write for the canvas', claimRequest, writeResponse) },
    (request) => {
      // A run that is twice in one batch is still handed out once.
      const seen = new Set<string>();
      const claim = (call: StepCall) => {
        const claimant = seen.has(call.run) ? randomUUID() : request.body.claimant;
        seen.add(call.run);
        return claimWrite(engine, call, claimant);
      };
      return whenAllDone(eachCall(request, claim));
    },
  );

  api.post(
    '/v1/steps/confirm',
    { onRequest, schema: takes('Confirm a claimed write', confirmRequest, writeResponse) },
    (request) => whenAllDone(eachCall(request, (call, item) => confirmWrite(engine, call, item))),
  );
}
