import { sleep, type IExecuteFunctions, type INodeExecutionData } from 'n8n-workflow';

import { zSourceResponse } from '../shared/api.gen';
import { readParameter, RETRY_FOR_MS } from '../shared/parameters';
import { failed, isFailed, toProblem, type Failed } from '../shared/problem';
import { routeOutcomes, stopsOnError, type Routed } from '../shared/route-items';
import { WORKING_LIMIT_MS, WORKING_PAUSE_MS } from '../shared/send-batch';
import { isCancelled, request } from '../shared/transport';
import { intakeCall } from './intake-call';
import { OUTPUTS, route } from './intake-outputs';

/** Asks for a source's new documents. The incoming items only say that it is time to look. */
export async function takeFromSource(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
  const { taken, failures } = await collect(context).catch((error: unknown) => ({
    taken: [],
    failures: [failed(toProblem(error))],
  }));
  // Stopping would strand the documents that were accepted. One that failed is still new, so it
  // stops the next execution that has nothing else to do.
  const outcomes =
    taken.length > 0 && stopsOnError(context.getNode()) ? taken : [...taken, ...failures];
  return routeOutcomes(
    context,
    OUTPUTS,
    outcomes.map((outcome) => ({ index: 0, outcome })),
  );
}

async function collect(
  context: IExecuteFunctions,
): Promise<{ taken: Routed[]; failures: Failed[] }> {
  const call = {
    method: 'POST' as const,
    path: '/v1/sources/intake',
    body: intakeCall(context),
    response: zSourceResponse,
    retryForMs: readParameter(context, RETRY_FOR_MS),
  };
  const taken: Routed[] = [];
  const deadline = Date.now() + WORKING_LIMIT_MS;
  for (;;) {
    const reply = await request(context, call);
    if (!reply.ok) return { taken, failures: [failed(reply.problem)] };
    const { results, more } = reply.body;
    taken.push(...results.flatMap((result) => (isFailed(result) ? [] : route(result))));
    if (!more || Date.now() > deadline || isCancelled(context)) {
      // Each request tries the earlier failures again, so only the last one's stand.
      return { taken, failures: results.filter(isFailed) };
    }
    await sleep(WORKING_PAUSE_MS);
  }
}
