import { z } from 'zod';
import type { JsonObject } from '../support/index.ts';
import { type Field, labelFor, labelSchema, listFields, nameSchema } from './field.ts';

// A playbook and a role's criteria are data. Each stands for some ordinary output fields.

const described = { label: labelSchema.optional(), description: z.string().min(1).max(1000) };

export const playbookSchema = z
  .record(nameSchema, z.strictObject(described))
  .describe('What to flag. A flag is a passage, explained in these words.');

export const criteriaSchema = z
  .record(nameSchema, z.strictObject({ ...described, weight: z.int().min(1).max(100).default(1) }))
  .describe('What to rate. The backend works out the score from the ratings and weights.');

type Criteria = z.infer<typeof criteriaSchema>;

const RATINGS = {
  strong: 'Clear, specific evidence',
  some: 'Partial or indirect evidence',
  none: 'No evidence',
};
const HALF_POINTS = new Map([
  ['strong', 2],
  ['some', 1],
]);

export const evidenceFor = (criterion: string) => `${criterion}_evidence`;

export function playbookFields(playbook: z.infer<typeof playbookSchema>): Field[] {
  return Object.entries(playbook)
    .flatMap(([name, rule]) => listFields({ [name]: { ...rule, type: 'passage', optional: true } }))
    .map((field) => ({ ...field, section: 'Departures from the playbook', isFlag: true }));
}

export function criteriaFields(criteria: Criteria): Field[] {
  return Object.entries(criteria).flatMap(([name, { label = labelFor(name), description }]) =>
    listFields({
      [name]: {
        type: 'choice',
        label: 'Rating',
        description,
        options: RATINGS,
        escape: 'unclear',
        optional: false,
      },
      [evidenceFor(name)]: { type: 'passage', label: 'Evidence', description, optional: true },
      [`${name}_explanation`]: {
        type: 'text',
        label: 'Explanation',
        description: `A sentence on how the evidence supports the rating of ${name}.`,
        max: 300,
        is_name: false,
        is_reference: false,
        optional: false,
      },
    }).map((field) => ({ ...field, section: label })),
  );
}

/** Out of 100: a strong rating earns a criterion's whole weight, and `some` half of it. */
export function scoreOf(criteria: Criteria, values: JsonObject): number | undefined {
  let [earned, possible] = [0, 0];
  for (const [name, { weight }] of Object.entries(criteria)) {
    const rating = values[name];
    earned += weight * (HALF_POINTS.get(typeof rating === 'string' ? rating : '') ?? 0);
    possible += weight * 2;
  }
  return possible > 0 ? Math.round((100 * earned) / possible) : undefined;
}

/** A criterion that earned points with no passage to show for them. */
export function unevidenced(criteria: Criteria, values: JsonObject): string | undefined {
  return Object.keys(criteria).find((name) => {
    const rating = values[name];
    return typeof rating === 'string' && HALF_POINTS.has(rating) && !values[evidenceFor(name)];
  });
}
