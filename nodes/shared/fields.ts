import type { IExecuteFunctions } from 'n8n-workflow';
import { z } from 'zod/v3';

import { readParameter } from './parameters';

const FIELDS = { name: 'fields.value', label: 'Fields', schema: z.record(z.unknown()).nullish() };

/** An item's values in the Fields mapper. The editor saves null for a field left empty. */
export function readFields(context: IExecuteFunctions, index: number): Record<string, unknown> {
  const entries = Object.entries(readParameter(context, FIELDS, index) ?? {});
  return Object.fromEntries(entries.filter(([, value]) => value !== null && value !== undefined));
}
