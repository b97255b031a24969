import type { IWebhookFunctions, IWebhookResponseData } from 'n8n-workflow';

import { zEventMessage, zIntakeResponse } from '../shared/api.gen';
import { toRunJson, type RunItem } from '../shared/envelope';
import { isFailed, type Problem } from '../shared/problem';
import { sendBatch } from '../shared/send-batch';
import { isSigned } from './signature';
import { listenerMode, storedSubscription } from './subscription';

// Asking again cannot find such a run, so it must not hold back the others in its event.
const RUN_GONE = 'unknown_run';

const BAD_SIGNATURE: Problem = {
  code: 'bad_signature',
  message: 'The event is not signed with the secret of this trigger, or is over five minutes old.',
  suggestion: 'Check the clocks of both machines, then unpublish and publish the workflow.',
};

const WRONG_EVENT: Problem = {
  code: 'wrong_event',
  message: 'This trigger does not listen for that event, process or mode.',
  suggestion: 'Unpublish and publish the workflow to renew its subscription.',
};

export async function receiveEvent(context: IWebhookFunctions): Promise<IWebhookResponseData> {
  // Any reply but 2xx starts no execution, and leaves the event with the backend to send again.
  const refuse = (status: number, error: Problem): IWebhookResponseData => {
    context.getResponseObject().status(status).json({ error });
    return { noWebhookResponse: true };
  };

  const subscription = storedSubscription(context);
  // n8n reads the body only for the content types that it parses.
  const body: unknown = context.getRequestObject().rawBody;
  const signed =
    subscription !== undefined &&
    body instanceof Uint8Array &&
    isSigned(subscription.secret, context.getHeaderData(), body, Date.now());
  if (!signed) return refuse(401, BAD_SIGNATURE);

  const event = zEventMessage.safeParse(context.getBodyData()).data?.data;
  if (event?.mode !== listenerMode(context) || event.process !== subscription.process) {
    return refuse(409, WRONG_EVENT);
  }

  const results = await sendBatch<RunItem>(
    context,
    { path: '/v1/runs/lookup', shared: {}, response: zIntakeResponse, retryForMs: 0 },
    event.runs.map((run) => ({ run })),
  );
  const fault = results.filter(isFailed).find(({ error }) => error.code !== RUN_GONE);
  if (fault) return refuse(503, fault.error);

  const items = results.flatMap((run) => (isFailed(run) ? [] : { json: toRunJson(run) }));
  return items.length > 0 ? { workflowData: [items] } : {};
}
