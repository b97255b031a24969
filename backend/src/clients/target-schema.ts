import { z } from 'zod';
import { jsonObjectSchema } from '../support/index.ts';
import { secret, url } from './connection-schema.ts';
import { labelSchema } from './field.ts';

export const formatSchema = z.strictObject({
  as: z
    .enum(['line', 'text', 'html', 'cell', 'email', 'exact'])
    .describe('How the target uses the field, which decides how values are escaped.'),
  max: z.int().min(1).max(1_000_000).default(255).describe('The most characters that it takes.'),
});

const targetBasics = {
  label: labelSchema.optional(),
  message: z
    .strictObject({
      to: z.string().describe('The field with the recipient’s mail address.'),
      footer_in: z.string().describe('The field that ends with the policy’s footer.'),
    })
    .optional()
    .describe('It sends to a person, so the suppression list and the footer apply.'),
  fields: z.record(z.string(), formatSchema).describe('Each body field that values may go into.'),
};

const header = z.string().regex(/^[\w-]+$/, 'Give the name of an HTTP header.');
const path = z.string().regex(/^[^.]+(\.[^.]+)*$/, 'Give a path, such as results.0.id.');

const oauth2 = z.strictObject({
  url: url.describe('The token endpoint.'),
  client_id: z.string().min(1),
  client_secret: secret,
  scope: z.string().optional(),
  send_in: z.enum(['header', 'body']).default('header').describe('Where the id and secret go.'),
});

const auth = z.union(
  [
    z.strictObject({ bearer: secret }),
    z.strictObject({ header: z.strictObject({ name: header, value: secret }) }),
    z.strictObject({
      basic: z.strictObject({ user: z.string().regex(/^[^:]*$/), password: secret }),
    }),
    z.strictObject({ oauth2 }),
  ],
  'Give one of: bearer; header, with name and value; basic, with user and password; oauth2, with url, client_id and client_secret.',
);

const lookup = z.strictObject({
  url: url.describe('Where to search. It, or the body, holds {{ reference }}.'),
  body: jsonObjectSchema.optional().describe('With a body, the search is a POST.'),
  results_from: path.optional().describe('Where the list is, unless it is the whole reply.'),
  id_from: path.default('id').describe('Where the id is in each result.'),
  settle_seconds: z
    .number()
    .positive()
    .max(86_400)
    .describe('The longest that a write can take to show in a search.'),
});

const once = z.discriminatedUnion('by', [
  z.strictObject({ by: z.literal('nothing') }),
  z.strictObject({
    by: z.literal('idempotency_key'),
    lifetime_hours: z.number().positive().describe('How long the target remembers a key.'),
    header: header.default('Idempotency-Key'),
    lookup: lookup.optional().describe('Used once the target may have forgotten the key.'),
  }),
  z.strictObject({
    by: z.literal('upsert'),
    field: path.optional().describe('The unique field of the body, unless it is in the address.'),
  }),
  lookup.extend({ by: z.literal('lookup') }),
]);

const httpTarget = z.strictObject({
  kind: z.literal('http'),
  url,
  method: z.enum(['POST', 'PUT', 'PATCH']).default('POST'),
  auth: auth.optional(),
  once: once.default({ by: 'nothing' }).describe('What the target offers against duplicates.'),
  reference_field: path.optional().describe('Where in the body Relay puts the write’s reference.'),
  id_from: path.default('id').describe('Where the new record’s id is in the reply.'),
  concurrency: z.int().min(1).max(1000).default(16).describe('Requests at once, per backend.'),
  timeout_seconds: z.number().positive().max(280).default(30),
  ...targetBasics,
});

const canvasTarget = z.strictObject({
  kind: z.literal('canvas').describe('Written by an n8n node, between Claim and Confirm.'),
  confirm_within_seconds: z.number().positive().max(86_400).default(600),
  ...targetBasics,
});

export const targetSchema = z.discriminatedUnion('kind', [httpTarget, canvasTarget]);

export type HttpTarget = z.infer<typeof httpTarget>;
export type CanvasTarget = z.infer<typeof canvasTarget>;
export type Target = HttpTarget | CanvasTarget;
export type Format = z.infer<typeof formatSchema>;
export type TargetAuth = z.infer<typeof auth>;
export type OAuth2 = z.infer<typeof oauth2>;
export type Lookup = z.infer<typeof lookup>;

export function lookupOf({ once }: HttpTarget): Lookup | undefined {
  if (once.by === 'idempotency_key') return once.lookup;
  return once.by === 'lookup' ? once : undefined;
}

export function secretOf(auth: TargetAuth): string {
  if ('bearer' in auth) return auth.bearer;
  if ('header' in auth) return auth.header.value;
  return 'basic' in auth ? auth.basic.password : auth.oauth2.client_secret;
}
