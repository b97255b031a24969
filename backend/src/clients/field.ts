import { z } from 'zod';
import { fileSchema, mailSchema } from '../documents/index.ts';
import type { Json, JsonObject } from '../support/index.ts';
import { passageSchema } from './passage.ts';

export const nameSchema = z
  .string()
  .regex(
    /^(?!constructor$)[a-z][a-z0-9_]{0,39}$/,
    'Use up to 40 lower-case letters, digits and underscores.',
  );

export const labelSchema = z.string().min(1).max(100);

const common = {
  label: labelSchema.optional().describe('What people see. By default, the name.'),
  description: z.string().max(1000).optional().describe('Explains an output field to the model.'),
  optional: z.boolean().default(false),
};

const text = z.strictObject({
  type: z.literal('text'),
  max: z.int().min(1).max(1_000_000).default(10_000).describe('The most characters allowed.'),
  is_name: z.boolean().default(false).describe('A name, which redaction hides wherever it occurs.'),
  is_reference: z
    .boolean()
    .default(false)
    .describe('It names nobody, such as a matter number. Runs are listed and found by it.'),
  is_subject: z
    .boolean()
    .optional()
    .describe('It says whose the run is, such as an address. Export and erasure go by it.'),
  ...common,
});
const number = z.strictObject({
  type: z.literal('number'),
  min: z.number().optional(),
  max: z.number().optional(),
  ...common,
});
const plain = z.strictObject({ type: z.enum(['boolean', 'date']), ...common });
const sent = z.strictObject({ type: z.enum(['mail', 'file']), ...common });
const passage = z.strictObject({ type: z.literal('passage'), ...common });
const choice = z.strictObject({
  type: z.literal('choice'),
  options: z.record(nameSchema, z.string().min(1).max(500)).describe('Each with its meaning.'),
  ...common,
});
const choiceWithEscape = choice.extend({
  escape: nameSchema.default('other').describe('The option for "none fits". It goes to a person.'),
});

export const inputFieldSchema = z.discriminatedUnion('type', [text, number, plain, choice, sent]);
export const canvasFieldSchema = z.discriminatedUnion('type', [text, number, plain, choice]);
export const outputFieldSchema = z.discriminatedUnion('type', [
  text,
  number,
  plain,
  choiceWithEscape,
  passage,
]);

type FieldDefinition = z.infer<typeof inputFieldSchema | typeof outputFieldSchema>;
export type Field = FieldDefinition & {
  name: string;
  label: string;
  /** The heading that it stands under in a form. */
  section?: string;
  /** A passage that departs from the playbook. */
  isFlag?: boolean;
};

/** `in_stock` as "In stock". */
export function labelFor(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}

/** Fields in order, with labels, and with each escape as the last option of its choice. */
export function listFields(definitions: Record<string, FieldDefinition>): Field[] {
  return Object.entries(definitions).map(([name, definition]) => {
    const field = { ...definition, name, label: definition.label ?? labelFor(name) };
    if (!('escape' in field)) return field;
    const { [field.escape]: meaning = 'None of these fits', ...others } = field.options;
    return { ...field, options: { ...others, [field.escape]: meaning } };
  });
}

const tidy = (value: unknown) => (typeof value === 'string' ? value.trim().toLowerCase() : value);
// So that an answer that a reviewer leaves alone comes back from their browser the same.
const asAFormGivesIt = (text: string) =>
  text.toWellFormed().replace(/\r\n?/g, '\n').replaceAll('\0', '').trim();
const digits = z
  .string()
  .trim()
  .regex(/^-?\d+(\.\d+)?$/)
  .transform(Number);

// The messages complete "<field> must be …". They reach logs and n8n, so they hold no value.
function valueSchema(field: Field): z.ZodType<Json> {
  switch (field.type) {
    case 'text': {
      const error = `text of at most ${field.max} characters`;
      const asText = z.union([z.string(), z.number().transform(String)], { error });
      return asText.pipe(z.string().overwrite(asAFormGivesIt).max(field.max, error));
    }
    case 'number': {
      const { min = -Infinity, max = Infinity } = field;
      return z
        .union([z.number(), digits], { error: 'a plain number, such as 1250.5' })
        .pipe(z.number().min(min, `at least ${min}`).max(max, `at most ${max}`));
    }
    case 'boolean':
      return z.preprocess(tidy, z.union([z.boolean(), z.stringbool()], { error: 'yes or no' }));
    case 'date': {
      const dayOfTime = z.iso
        .datetime({ offset: true, local: true })
        .transform((time) => time.slice(0, 10));
      return z.union([z.iso.date(), dayOfTime], { error: 'a date written as YYYY-MM-DD' });
    }
    case 'choice': {
      const options = Object.keys(field.options);
      return z.preprocess(tidy, z.enum(options, { error: `one of ${options.join(', ')}` }));
    }
    case 'passage':
      return passageSchema;
    case 'mail':
      return mailSchema;
    case 'file':
      return fileSchema;
  }
}

export interface FieldFault {
  field: Field;
  /** Completes a sentence that starts with the field's name. */
  complaint: string;
}

export type Checked = { ok: true; values: JsonObject } | { ok: false; faults: FieldFault[] };

/**
 * The one check for values from a canvas, a model or a reviewer. Anything that is not one of the
 * fields is dropped, and an optional field left blank becomes null.
 */
export function checkerFor(fields: Field[]): (given: Record<string, unknown>) => Checked {
  const schemas = fields.map((field) => ({ field, schema: valueSchema(field) }));
  return (given) => {
    const values: JsonObject = {};
    const faults: FieldFault[] = [];
    for (const { field, schema } of schemas) {
      const value = Object.hasOwn(given, field.name) ? given[field.name] : undefined;
      if (isBlank(value)) {
        if (field.optional) values[field.name] = null;
        else faults.push({ field, complaint: 'is missing' });
        continue;
      }
      const { data, error } = schema.safeParse(value);
      if (error)
        faults.push({ field, complaint: `must be ${error.issues[0]?.message ?? 'valid'}` });
      else values[field.name] = data;
    }
    return faults.length > 0 ? { ok: false, faults } : { ok: true, values };
  };
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && !/\S/.test(value));
}

export function describeFaults(faults: FieldFault[]): string {
  return faults.map(({ field, complaint }) => `${field.name} ${complaint}`).join('; ');
}

/** The part of a value that may stand in the ledger unencrypted. */
export function closedValuesOf(fields: Field[], values: JsonObject): JsonObject {
  const closed = fields.filter(({ type }) => type === 'choice' || type === 'boolean');
  return Object.fromEntries(closed.map(({ name }) => [name, values[name] ?? null]));
}
