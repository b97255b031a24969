import type { IConnections, INode, INodeParameters } from 'n8n-workflow';

/** A node to draw. It follows the first output of the node before it, unless `after` says. */
export interface Drawn extends Partial<INode> {
  name: string;
  type: string;
  after?: [node: string, output: number][];
}

export const RELAY_CREDENTIAL = 'Relay (Fern & Oak)';

export const chosen = (value: string) => ({ __rl: true, mode: 'name', value });
export const mapped = (value: INodeParameters) => ({ mappingMode: 'defineBelow', value });

const relayNode =
  (type: string, name: string, choice: 'process' | 'step') =>
  (value: string, { parameters, ...rest }: Partial<Drawn> = {}): Drawn => ({
    name,
    type: `n8n-nodes-relay.${type}`,
    credentials: { relayBackendApi: { id: null, name: RELAY_CREDENTIAL } },
    parameters: { [choice]: chosen(value), ...parameters },
    ...rest,
  });

export const intake = relayNode('relayIntake', 'Intake', 'process');
export const trigger = relayNode('relayTrigger', 'Relay Trigger', 'process');
export const aiStep = relayNode('relayAiStep', 'AI', 'step');
export const signOff = relayNode('requestSignOff', 'Sign-off', 'step');
export const write = relayNode('relayWrite', 'Write', 'step');

export function draw(drawn: Drawn[]): { nodes: INode[]; connections: IConnections } {
  const connections: IConnections = {};
  const nodes = drawn.map(({ after, ...node }, index): INode => {
    const previous = drawn[index - 1];
    for (const [name, output] of after ?? (previous ? [[previous.name, 0] as const] : [])) {
      const { main = [] } = (connections[name] ??= { main: [] });
      while (main.length <= output) main.push([]);
      main[output]?.push({ node: node.name, type: 'main', index: 0 });
    }
    return { id: node.name, typeVersion: 1, position: [index * 256, 0], parameters: {}, ...node };
  });
  return { nodes, connections };
}

/** One of n8n's own nodes. */
export const builtIn = (name, type, typeVersion, parameters = {}, more = {}) => ({
  name,
  type: `n8n-nodes-base.${type}`,
  typeVersion,
  parameters,
  ...more,
});
