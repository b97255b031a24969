import type { IExecuteFunctions, ILoadOptionsFunctions } from 'n8n-workflow';
import { z } from 'zod/v3';

import { ProblemError } from './problem';

export const DEFAULT_RETRY_SECONDS = 15;
export const MAX_RETRY_SECONDS = 600;

type Schema<Value> = z.ZodType<Value, z.ZodTypeDef, unknown>;

export interface Parameter<Value> {
  name: string;
  /** As the editor shows it. */
  label: string;
  schema: Schema<Value>;
}

// n8n throws for an unset parameter unless it is given something to answer with.
const UNSET = { unset: true };

/** Text, or a number from an expression. */
export const identifier = z.union([z.string(), z.number().finite().transform(String)]);

export const locatorValue = z.object({ value: z.string().min(1) }).transform(({ value }) => value);

export function parseParameter<Value>(parameter: Parameter<Value>, value: unknown): Value {
  const parsed = parameter.schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new ProblemError({
    code: 'bad_parameter',
    message: `The parameter "${parameter.label}" is empty or holds the wrong kind of value.`,
    suggestion: `Open the node and set "${parameter.label}". If it is an expression, check what it gives for this item.`,
  });
}

export function isSet(context: IExecuteFunctions, { name }: Parameter<unknown>): boolean {
  return context.getNodeParameter(name, 0, UNSET, { rawExpressions: true }) !== UNSET;
}

export function readParameter<Value>(
  context: IExecuteFunctions,
  parameter: Parameter<Value>,
  itemIndex = 0,
): Value {
  // The backend validates field values, and unlike n8n it does not quote them in its errors.
  const value = isSet(context, parameter)
    ? context.getNodeParameter(parameter.name, itemIndex, undefined, { skipValidation: true })
    : undefined;
  return parseParameter(parameter, value);
}

/** What the open panel holds now, or nothing while it is incomplete. */
export function readDraftParameter<Value>(
  context: ILoadOptionsFunctions,
  { name, schema }: Parameter<Value>,
): Value | undefined {
  return schema.safeParse(context.getCurrentNodeParameter(name)).data;
}

export const PROCESS: Parameter<string> = {
  name: 'process',
  label: 'Process',
  schema: locatorValue,
};

/** One choice names both, as `process/step`. */
export const STEP: Parameter<{ process: string; step: string }> = {
  name: 'step',
  label: 'Step',
  schema: locatorValue
    .transform((value) => value.split('/'))
    .pipe(z.tuple([z.string().min(1), z.string().min(1)]))
    .transform(([process, step]) => ({ process, step })),
};

export const RETRY_FOR_MS: Parameter<number> = {
  name: 'options.retryFor',
  label: 'Wait for Backend (Seconds)',
  schema: z
    .number()
    .min(0)
    .max(MAX_RETRY_SECONDS)
    .default(DEFAULT_RETRY_SECONDS)
    .transform((seconds) => seconds * 1000),
};
