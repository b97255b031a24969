import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { z } from 'zod/v3';

import { zAiResponse } from '../shared/api.gen';
import { routeItems, type Plan } from '../shared/route-items';
import type { Settled } from '../shared/send-batch';
import { describeStepFailure, openStep } from '../shared/step';

const OUTPUT = { usable: 0, needs_person: 1, invalid: 2, skipped: 3 };
const FIXED_OUTPUTS = Object.keys(OUTPUT).length;

const categoryOutputs = z.object({
  routeByCategory: z.literal(true),
  categories: z.array(z.string()),
});

export async function askModel(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
  // As saved, not evaluated: the editor drew the outputs from the same list.
  const categories = categoryOutputs.safeParse(context.getNode().parameters).data?.categories ?? [];
  const outputs = {
    count: FIXED_OUTPUTS + categories.length,
    forFailures: OUTPUT.invalid,
    describeFailure: describeStepFailure,
  };

  return await routeItems(context, outputs, (): Plan<Settled<typeof zAiResponse>> => {
    const step = openStep(context);
    return {
      batch: { ...step.call, path: '/v1/steps/ai', response: zAiResponse },
      prepare: step.prepare,
      route(result, item) {
        const { outcome, category, value } = result;
        const position = outcome === 'usable' && category ? categories.indexOf(category) : -1;
        return {
          output: position === -1 ? OUTPUT[outcome] : FIXED_OUTPUTS + position,
          item: step.toItem(item, result, { [step.name]: value }),
        };
      },
    };
  });
}
