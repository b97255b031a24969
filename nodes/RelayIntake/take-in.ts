import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { z } from 'zod/v3';

import { zIntakeResponse } from '../shared/api.gen';
import type { RunItem } from '../shared/envelope';
import { readFields } from '../shared/fields';
import { readParameter, RETRY_FOR_MS } from '../shared/parameters';
import { ProblemError } from '../shared/problem';
import { routeItems, type Plan } from '../shared/route-items';
import { intakeCall } from './intake-call';
import { OUTPUTS, route } from './intake-outputs';
import { takeFromSource } from './take-from-source';

const SOURCE = {
  name: 'source',
  label: 'Input',
  schema: z.enum(['rawMail', 'parsedMail', 'file', 'fields']),
};
const BINARY_FIELD = { name: 'binaryField', label: 'Input Binary Field', schema: z.string() };
const MAIL_INPUT = {
  name: 'options.mailInput',
  label: 'Mail Input Name',
  schema: z.string().min(1).default('mail'),
};
const FILE_INPUT = {
  name: 'options.fileInput',
  label: 'File Input Name',
  schema: z.string().min(1).default('file'),
};
const OTHER_FILES = {
  name: 'options.otherFiles',
  label: 'Other Files',
  schema: z
    .string()
    .default('')
    .transform((names): string[] => names.match(/[^\s,]+/g) ?? []),
};
const KEY = {
  name: 'key',
  label: 'Key',
  schema: z.unknown().transform((key) => (key === '' || key === null ? undefined : key)),
};

export async function takeIn(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
  if (context.getNode().parameters.source === 'documents') return await takeFromSource(context);
  return await routeItems(context, OUTPUTS, () => planIntake(context));
}

function planIntake(context: IExecuteFunctions): Plan<RunItem> {
  const shared = intakeCall(context);
  const source = readParameter(context, SOURCE);
  const mailInput = readParameter(context, MAIL_INPUT);
  const fileInput = readParameter(context, FILE_INPUT);
  const otherFiles = readParameter(context, OTHER_FILES);

  return {
    batch: {
      path: '/v1/intake',
      shared,
      response: zIntakeResponse,
      retryForMs: readParameter(context, RETRY_FOR_MS),
    },
    async prepare(item, index) {
      const input = readFields(context, index);
      const files = await binariesOf(context, item, index, otherFiles);
      Object.assign(input, Object.fromEntries(files));
      if (source === 'rawMail') {
        input[mailInput] = { raw: (await chosenBinary(context, item, index, 'mail')).content };
      }
      if (source === 'file') input[fileInput] = await chosenBinary(context, item, index, 'file');
      if (source === 'parsedMail') {
        const attached = await binariesOf(context, item, index, Object.keys(item.binary ?? {}));
        input[mailInput] = { parsed: item.json, attachments: [...attached.values()] };
      }
      return { key: readParameter(context, KEY, index), input };
    },
    route,
  };
}

/** Those of the named binary fields that the item has. */
async function binariesOf(
  context: IExecuteFunctions,
  item: INodeExecutionData,
  index: number,
  fields: string[],
) {
  const files = new Map<string, { name?: string; mimeType: string; content: string }>();
  for (const [field, { fileName, mimeType }] of Object.entries(item.binary ?? {})) {
    if (!fields.includes(field)) continue;
    const content = (await context.helpers.getBinaryDataBuffer(index, field)).toString('base64');
    files.set(field, { name: fileName, mimeType, content });
  }
  return files;
}

const WHEN_MISSING = {
  mail: 'Post the message as the request body with the type message/rfc822, or change "Input" to match what this item holds.',
  file: 'Set "Input Binary Field" to the name on the Binary tab of the node before.',
};

async function chosenBinary(
  context: IExecuteFunctions,
  item: INodeExecutionData,
  index: number,
  kind: keyof typeof WHEN_MISSING,
) {
  const field = readParameter(context, BINARY_FIELD, index);
  const file = (await binariesOf(context, item, index, [field])).get(field);
  if (file) return file;
  throw new ProblemError({
    code: `${kind}_missing`,
    message: `This item has no binary field "${field}" to read a ${kind} from.`,
    suggestion: WHEN_MISSING[kind],
  });
}
