import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { z } from 'zod/v3';

import { zEnvelope } from './api.gen';
import type { Envelope } from './envelope';
import { executionReference, startedFrom } from './execution';
import { readFields } from './fields';
import { runFinder } from './find-run';
import { readParameter, RETRY_FOR_MS, STEP } from './parameters';
import type { Problem } from './problem';
import { withFields } from './route-items';

const ALLOW_LIVE = {
  name: 'options.allowLiveRuns',
  label: 'Allow Live Runs in Editor',
  schema: z.boolean().default(false),
};

interface StepResult {
  relay: Envelope;
  outcome: string;
  reason?: Problem;
}

/** What the three step nodes have in common: the chosen step, its request and its output item. */
export function openStep(context: IExecuteFunctions) {
  const chosen = readParameter(context, STEP);
  const testOnly = startedFrom(context) === 'editor' && !readParameter(context, ALLOW_LIVE);
  const find = runFinder(context, chosen);

  return {
    name: chosen.step,
    find,
    call: {
      shared: { ...chosen, testOnly, execution: executionReference(context) },
      retryForMs: readParameter(context, RETRY_FOR_MS),
    },
    prepare: (item: INodeExecutionData, index: number) => ({
      run: find.run(item, index),
      fields: readFields(context, index),
    }),
    /** The incoming item with a fresh envelope. An undefined value removes a stale one. */
    toItem(
      item: INodeExecutionData,
      { relay, outcome, reason }: StepResult,
      values: IDataObject,
      extra: IDataObject = {},
    ): INodeExecutionData {
      const envelope = {
        ...relay,
        step: chosen.step,
        outcome,
        ...(reason && { reason }),
        ...extra,
      };
      return withFields(item, { ...values, relay: envelope });
    },
  };
}

export const describeStepFailure = (reason: Problem, item: INodeExecutionData): IDataObject => ({
  ...zEnvelope.safeParse(item.json.relay).data,
  outcome: 'failed',
  reason,
});
