import { z } from 'zod';
import { nameSchema } from './field.ts';

export const secret = nameSchema.describe('The name of a secret, never the secret itself.');
export const url = z
  .string()
  .describe('An address. It may start with a variable, such as ${CRM_URL}.');
