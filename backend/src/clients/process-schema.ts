import { z } from 'zod';
import { jsonObjectSchema } from '../support/index.ts';
import { conditionSchema } from './condition.ts';
import {
  canvasFieldSchema,
  inputFieldSchema,
  labelSchema,
  nameSchema,
  outputFieldSchema,
} from './field.ts';
import { messageTermsSchema } from './message.ts';
import { formatSchema } from './target-schema.ts';
import { pinSchema } from './provider-schema.ts';
import { referenceSchema } from './reference.ts';
import { criteriaSchema, playbookSchema } from './rubric.ts';

export const CONFIDENCE_LEVELS = ['low', 'medium', 'high'] as const;

const title = labelSchema.optional().describe('What people see. By default, the name.');
const fields = z
  .record(nameSchema, canvasFieldSchema)
  .default({})
  .describe('Values that the canvas sends with this step.');

const aiStep = z.strictObject({
  kind: z.literal('ai'),
  title,
  when: conditionSchema.default({}),
  prompt: z.string().describe('A file in the client’s folder.'),
  reads: z
    .array(referenceSchema)
    .min(1)
    .optional()
    .describe('All that the model is shown. By default, the input and this step’s fields.'),
  fields,
  output: z.record(nameSchema, outputFieldSchema).default({}),
  playbook: playbookSchema.default({}),
  criteria: criteriaSchema.default({}),
  usable_from: z
    .enum(CONFIDENCE_LEVELS)
    .default('high')
    .describe('An answer with less confidence goes to a person.'),
  provider: nameSchema.optional().describe('Needed if the policy has more than one.'),
  model: z.string().default('claude-opus-5'),
  second_opinion: z
    .strictObject({ model: z.string(), provider: nameSchema.optional() })
    .optional()
    .describe('Another model answers too. If their choices differ, a person decides.'),
  effort: z.enum(['low', 'medium', 'high', 'xhigh', 'max']).optional(),
  max_tokens: z.int().min(256).max(32_000).default(8192).describe('Thinking counts towards it.'),
  attempts: z.int().min(1).max(5).default(3).describe('Invalid answers before the step fails.'),
});

const signOffStep = z.strictObject({
  kind: z.literal('signoff'),
  title,
  of: nameSchema.describe('The AI step whose answer a person signs.'),
  when: z
    .union([z.enum(['always', 'needs_person']), conditionSchema], {
      error: 'Give always, needs_person or a condition.',
    })
    .default('always')
    .describe('An unsure answer goes to a person whatever this says.'),
  asks: z
    .record(nameSchema, canvasFieldSchema)
    .default({})
    .describe('What only the person answers. It becomes part of the signed step’s value.'),
  selected_when: conditionSchema
    .optional()
    .describe('Which signed values mean that the person is selected, for the fairness report.'),
  people: z.literal([1, 2]).default(1).describe('How many different people must approve.'),
  due_hours: z
    .number()
    .positive()
    .max(8760)
    .default(48)
    .describe('After this it is overdue and is escalated. It stays open.'),
});

const writeStep = z.strictObject({
  kind: z.literal('write'),
  title,
  when: conditionSchema.default({}),
  target: nameSchema,
  announce: z.boolean().default(false).describe('Tell the client when this write has landed.'),
  fields,
  body: jsonObjectSchema.describe('Text may hold references, such as "{{ classify.summary }}".'),
});

export const processSchema = z.strictObject({
  process: nameSchema,
  title,
  about_person: z
    .boolean()
    .default(false)
    .describe('It decides about someone, so every answer is signed and inputs are listed.'),
  source: nameSchema
    .optional()
    .describe('Relay fetches items from here, so that n8n never holds them.'),
  input: z.record(nameSchema, inputFieldSchema),
  monitoring: z
    .record(nameSchema, canvasFieldSchema)
    .default({})
    .describe('For fairness reports only. No step, reviewer or canvas can read it.'),
  steps: z.record(nameSchema, z.discriminatedUnion('kind', [aiStep, signOffStep, writeStep])),
});

/** What a version stores: with these, a run's prompts and write bodies can never change under it. */
export const storedProcessSchema = z.object({
  definition: processSchema,
  prompts: z.record(z.string(), z.string()),
  pins: z.record(z.string(), pinSchema),
  formats: z.record(z.string(), z.record(z.string(), formatSchema)),
  messages: z.record(z.string(), messageTermsSchema).optional(),
});

export type ProcessDefinition = z.infer<typeof processSchema>;
export type StoredProcess = z.infer<typeof storedProcessSchema>;
export type AiStepDefinition = z.infer<typeof aiStep>;
export type SignOffStepDefinition = z.infer<typeof signOffStep>;
export type WriteStepDefinition = z.infer<typeof writeStep>;
