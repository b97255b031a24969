import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';

import { zSignOffResponse } from '../shared/api.gen';
import { routeItems, type Outputs, type Plan } from '../shared/route-items';
import type { Settled } from '../shared/send-batch';
import { describeStepFailure, openStep } from '../shared/step';

const OUTPUT = { cleared: 0, rejected: 1, pending: 2 };

const OUTPUTS: Outputs = {
  count: Object.keys(OUTPUT).length,
  forFailures: OUTPUT.pending,
  describeFailure: describeStepFailure,
};

export async function askPerson(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
  return await routeItems(context, OUTPUTS, (): Plan<Settled<typeof zSignOffResponse>> => {
    const step = openStep(context);
    return {
      batch: { ...step.call, path: '/v1/steps/signoff', response: zSignOffResponse },
      prepare: step.prepare,
      route(result, item) {
        const { outcome, of, value, decision } = result;
        return {
          output: OUTPUT[outcome],
          item: step.toItem(item, result, { [of]: value }, decision && { decision }),
        };
      },
    };
  });
}
