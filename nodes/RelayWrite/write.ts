import { randomUUID } from 'node:crypto';

import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { z } from 'zod/v3';

import { zWriteResponse } from '../shared/api.gen';
import { identifier, readParameter } from '../shared/parameters';
import type { Problem } from '../shared/problem';
import { routeItems, type Outputs, type Plan } from '../shared/route-items';
import type { Settled } from '../shared/send-batch';
import { describeStepFailure, openStep } from '../shared/step';
import { failedWriteCheck } from './failed-write';

type Step = ReturnType<typeof openStep>;
type WritePlan = Plan<Settled<typeof zWriteResponse>>;

export const OPERATION = {
  name: 'operation',
  label: 'Operation',
  schema: z.enum(['send', 'claim', 'confirm']),
};
const TARGET_ID = { name: 'targetId', label: 'Target ID', schema: identifier.nullish() };

const OUTPUT = { written: 0, go: 0, already_written: 1, held: 2, skipped: 3 };
const OUTPUTS: Outputs = {
  count: 4,
  forFailures: OUTPUT.held,
  describeFailure: describeStepFailure,
};

const REPEATED_ITEM: Problem = {
  code: 'claimed_by_earlier_item',
  message: 'An earlier item of the same run holds the claim on this write.',
  suggestion: 'Nothing to do: that item left by Go.',
};

const PLANS = { send: planSend, claim: planClaim, confirm: planConfirm };

export async function write(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
  const routed = await routeItems(context, OUTPUTS, () =>
    PLANS[readParameter(context, OPERATION)](context, openStep(context)),
  );
  // These claims are now handed on, so the next turn of a loop is another claimant.
  delete context.getContext('node').claimant;
  return routed;
}

function planSend(_context: IExecuteFunctions, step: Step): WritePlan {
  return {
    batch: { ...step.call, path: '/v1/steps/write', response: zWriteResponse },
    prepare: step.prepare,
    route(result, item) {
      const { outcome, targetId, body, claim } = result;
      const value = { ...(targetId !== undefined && { targetId }), ...(body && { body }) };
      return {
        output: OUTPUT[outcome],
        item: step.toItem(item, result, { [step.name]: value }, claim && { claim }),
      };
    },
  };
}

function planClaim(context: IExecuteFunctions, step: Step): WritePlan {
  const { batch, prepare, route } = planSend(context, step);
  const shared = { ...batch.shared, claimant: claimantOf(context) };
  const claimed = new Set<string>();
  return {
    batch: { ...batch, path: '/v1/steps/claim', shared },
    prepare,
    route(result, item) {
      const { outcome, relay } = result;
      if (outcome !== 'go') return route(result, item);
      // To the backend, a second item of a run looks like this claimant asking again.
      if (claimed.has(relay.run)) {
        return route({ outcome: 'held', relay, reason: REPEATED_ITEM }, item);
      }
      claimed.add(relay.run);
      return route(result, item);
    },
  };
}

/**
 * Retry On Fail keeps the claimant: the try that threw handed nothing on, and gets its claims back.
 * A retried execution does not, because one failure can be retried any number of times.
 */
function claimantOf(context: IExecuteFunctions): string {
  const memory = context.getContext('node');
  const prefix = `${context.getExecutionId()}:`;
  const kept = z.string().startsWith(prefix).safeParse(memory.claimant).data;
  const claimant = kept ?? prefix + randomUUID();
  memory.claimant = claimant;
  return claimant;
}

function planConfirm(context: IExecuteFunctions, step: Step): WritePlan {
  const { batch, route } = planSend(context, step);
  const refuseIfFailed = failedWriteCheck(context, step.name);
  return {
    batch: { ...batch, path: '/v1/steps/confirm' },
    prepare(item, index) {
      refuseIfFailed(item, index);
      const run = step.find.run(item, index);
      const targetId = readParameter(context, TARGET_ID, index);
      return { run, token: step.find.claimToken(item, index, run), ...(targetId && { targetId }) };
    },
    route,
  };
}
