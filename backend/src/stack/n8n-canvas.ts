import { z } from 'zod';
import { RelayError } from '../support/index.ts';

/** What n8n's API accepts of an exported workflow. It refuses the rest: ids, tags, `active`. */
const canvasSchema = z.object({
  name: z.string().min(1),
  nodes: z.array(
    z.looseObject({ credentials: z.record(z.string(), z.object({ name: z.string() })).optional() }),
  ),
  connections: z.record(z.string(), z.unknown()),
  settings: z.record(z.string(), z.unknown()).default({}),
  nodeGroups: z.array(z.unknown()).optional(),
});
type Canvas = z.infer<typeof canvasSchema>;

export function parseCanvas(canvasJson: unknown): Canvas {
  const { data, error } = canvasSchema.safeParse(canvasJson);
  if (data) return data;
  throw new RelayError(
    'bad_canvas',
    `This is not an n8n workflow.\n${z.prettifyError(error)}`,
    'Export the workflow from n8n again.',
  );
}

/** Credential ids differ between instances, so a canvas names its credentials instead. */
export function bindCredentials(
  canvas: Canvas,
  saved: readonly { id: string; name: string; type: string }[],
): Canvas {
  const bind = ([type, { name }]: [string, { name: string }]) => {
    const match = saved.find((credential) => credential.type === type && credential.name === name);
    if (match) return [type, { id: match.id, name }] as const;
    throw new RelayError(
      'credential_missing',
      `The canvas "${canvas.name}" uses a ${type} credential named "${name}", which n8n lacks.`,
      'Save a credential with that name and type, then publish again.',
    );
  };
  const nodes = canvas.nodes.map((node) =>
    node.credentials
      ? { ...node, credentials: Object.fromEntries(Object.entries(node.credentials).map(bind)) }
      : node,
  );
  return { ...canvas, nodes };
}
