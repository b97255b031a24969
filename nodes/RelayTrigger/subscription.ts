import type { IHookFunctions, IWebhookFunctions } from 'n8n-workflow';
import { z } from 'zod/v3';

import { zSubscribeRequest, zSubscribeResponse } from '../shared/api.gen';
import { parseParameter, PROCESS } from '../shared/parameters';
import { request, requestOrThrow } from '../shared/transport';

const PATH = '/v1/subscriptions';
const RETRY_FOR_MS = 3_000;

const EVENTS = { name: 'events', label: 'Trigger On', schema: zSubscribeRequest.shape.events };

const stored = z.object({ url: z.string(), secret: z.string(), process: z.string() });

/** The editor's listener and the published workflow are two subscriptions, with two secrets. */
export const listenerMode = (context: IHookFunctions | IWebhookFunctions) =>
  context.getMode() === 'manual' ? 'test' : 'live';

export const storedSubscription = (context: IWebhookFunctions) =>
  stored.safeParse(context.getWorkflowStaticData('node')[listenerMode(context)]).data;

export async function subscribe(context: IHookFunctions): Promise<void> {
  const mode = listenerMode(context);
  const listener = {
    url: context.getNodeWebhookUrl('default'),
    process: parseParameter(PROCESS, context.getNodeParameter(PROCESS.name)),
  };
  const events = parseParameter(EVENTS, context.getNodeParameter(EVENTS.name));
  const { secret } = await requestOrThrow(context, {
    method: 'PUT',
    path: PATH,
    body: { ...listener, mode, events },
    response: zSubscribeResponse,
    retryForMs: RETRY_FOR_MS,
  });
  context.getWorkflowStaticData('node')[mode] = { ...listener, secret };
}

/** Does not throw: a backend that is down must not keep a workflow from being unpublished. */
export async function unsubscribe(context: IHookFunctions): Promise<boolean> {
  const url = context.getNodeWebhookUrl('default');
  const memory = context.getWorkflowStaticData('node');
  // n8n removes both kinds of listener in the same mode, so only the URL tells them apart.
  for (const mode of ['live', 'test']) {
    if (stored.safeParse(memory[mode]).data?.url === url) memory[mode] = null;
  }

  const reply = await request(context, {
    method: 'DELETE',
    path: PATH,
    body: { url },
    response: z.unknown(),
    retryForMs: RETRY_FOR_MS,
  });
  if (!reply.ok) context.logger.warn('Relay Trigger could not unsubscribe.', { ...reply.problem });
  return reply.ok;
}
