import { z } from 'zod';
import { findProcess } from '../clients/index.ts';
import { signingSecret, subscribe, unsubscribe } from '../events/index.ts';
import {
  errorResponse,
  subscribeRequest,
  subscribeResponse,
  unsubscribeRequest,
} from './contract.ts';
import { type Api, type RouteParts, takes } from './route.ts';

export function subscriptionRoutes(api: Api, { database, engine, auth }: RouteParts): void {
  const onRequest = auth.requires('events');

  api.put(
    '/v1/subscriptions',
    { onRequest, schema: takes('Send events to a URL', subscribeRequest, subscribeResponse) },
    async (request) => {
      const { client } = auth.callerOf(request);
      const { process, ...wanted } = request.body;
      const processId = findProcess(client, process).id;
      await subscribe(database, client, { ...wanted, processId }, engine.clock());
      return { secret: signingSecret(client, wanted.url) };
    },
  );

  const response = { 204: z.null(), default: errorResponse };
  api.delete(
    '/v1/subscriptions',
    {
      onRequest,
      schema: { ...takes('Stop sending events', unsubscribeRequest, z.null()), response },
    },
    async (request, reply) => {
      await unsubscribe(database, auth.callerOf(request).client, request.body.url);
      return reply.status(204).send(null);
    },
  );
}
