import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { z } from 'zod/v3';

import { zIntakeResponse } from '../shared/api.gen';
import { toRunJson, type RunItem } from '../shared/envelope';
import { executionReference } from '../shared/execution';
import { readFields } from '../shared/fields';
import { PROCESS, readParameter, RETRY_FOR_MS } from '../shared/parameters';
import { ProblemError } from '../shared/problem';
import { routeItems, type Outputs, type Plan, type Routed } from '../shared/route-items';
import { chooseRunMode } from './run-mode';

const OUTPUT = { work: 0, done: 1, set_aside: 2 };

const SOURCE = {
  name: 'source',
  label: 'Input',
  schema: z.enum(['rawMail', 'parsedMail', 'fields']),
};
const BINARY_FIELD = { name: 'binaryField', label: 'Input Binary Field', schema: z.string() };
const MAIL_INPUT = {
  name: 'options.mailInput',
  label: 'Mail Input Name',
  schema: z.string().min(1).default('mail'),
};
const KEY = {
  name: 'key',
  label: 'Key',
  schema: z.unknown().transform((key) => (key === '' || key === null ? undefined : key)),
};

const OUTPUTS: Outputs = {
  count: Object.keys(OUTPUT).length,
  forFailures: OUTPUT.set_aside,
  // Unlike the items it leaves beside, this one is not recorded, so its source must send it again.
  describeFailure: (reason) => ({ outcome: 'failed', accepted: false, reason }),
};

export async function takeIn(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
  return await routeItems(context, OUTPUTS, () => planIntake(context));
}

function planIntake(context: IExecuteFunctions): Plan<RunItem> {
  const mode = chooseRunMode(context);
  const source = readParameter(context, SOURCE);
  const mailInput = readParameter(context, MAIL_INPUT);

  return {
    batch: {
      path: '/v1/intake',
      shared: {
        process: readParameter(context, PROCESS),
        mode,
        execution: executionReference(context),
      },
      response: zIntakeResponse,
      retryForMs: readParameter(context, RETRY_FOR_MS),
    },
    async prepare(item, index) {
      const input = readFields(context, index);
      if (source === 'rawMail') input[mailInput] = { raw: await readRawMail(context, item, index) };
      if (source === 'parsedMail') input[mailInput] = { parsed: item.json };
      return { key: readParameter(context, KEY, index), input };
    },
    route,
  };
}

async function readRawMail(context: IExecuteFunctions, item: INodeExecutionData, index: number) {
  const field = readParameter(context, BINARY_FIELD, index);
  if (item.binary?.[field] === undefined) {
    throw new ProblemError({
      code: 'mail_missing',
      message: `This item has no binary field "${field}" to read a mail from.`,
      suggestion:
        'Post the message as the request body with the type message/rfc822, or change "Input" to match what this item holds.',
    });
  }
  return (await context.helpers.getBinaryDataBuffer(index, field)).toString('base64');
}

function route(result: RunItem): Routed {
  const { outcome, reason } = result;
  const json = toRunJson(result);
  const relay =
    outcome === 'work' ? json.relay : { ...json.relay, outcome, ...(reason && { reason }) };
  return { output: OUTPUT[outcome], item: { json: { ...json, relay } } };
}
