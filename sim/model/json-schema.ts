import { z } from 'zod';

const typeName = z.enum(['object', 'array', 'string', 'integer', 'number', 'boolean', 'null']);
const primitive = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const formatExamples = {
  'date-time': '2027-01-15T09:30:00Z',
  time: '09:30:00Z',
  date: '2027-01-15',
  duration: 'P30D',
  email: 'someone@mail.example',
  hostname: 'host.example',
  uri: 'https://host.example/',
  ipv4: '192.0.2.1',
  ipv6: '2001:db8::1',
  uuid: '00000000-0000-4000-8000-000000000000',
};

/** The keywords that structured outputs accept. Being strict, it refuses bounds, `oneOf` and `not`. */
export const jsonSchema = z.strictObject({
  $schema: z.string().optional(),
  $ref: z.string().optional(),
  title: z.string().optional(),
  description: z.string().optional(),
  default: z.unknown().optional(),
  type: z.union([typeName, z.array(typeName).min(1)]).optional(),
  enum: z.array(primitive).min(1).optional(),
  const: primitive.optional(),
  format: z.keyof(z.object(formatExamples)).optional(),
  pattern: z.string().optional(),
  required: z.array(z.string()).optional(),
  additionalProperties: z.literal(false).optional(),
  minItems: z.literal([0, 1]).optional(),
  get items() {
    return jsonSchema.optional();
  },
  get properties() {
    return z.record(z.string(), jsonSchema).optional();
  },
  get anyOf() {
    return z.array(jsonSchema).min(1).optional();
  },
  get allOf() {
    return z.array(jsonSchema).min(1).optional();
  },
  get $defs() {
    return z.record(z.string(), jsonSchema).optional();
  },
  get definitions() {
    return z.record(z.string(), jsonSchema).optional();
  },
});

export type JsonSchema = z.infer<typeof jsonSchema>;

export function resolveRef(root: JsonSchema, ref: string): JsonSchema | undefined {
  if (ref === '#') return root;
  const [, section, name] = /^#\/(\$defs|definitions)\/(.+)$/.exec(ref) ?? [];
  const definitions = (section === '$defs' ? root.$defs : root.definitions) ?? {};
  return name !== undefined && Object.hasOwn(definitions, name) ? definitions[name] : undefined;
}

/** Length limits are outside the subset, so callers state them in the description. */
export function statedLimit(description: string | undefined): number | undefined {
  const limit = /at most (\d+) characters/i.exec(description ?? '')?.[1];
  return limit === undefined ? undefined : Number(limit);
}
