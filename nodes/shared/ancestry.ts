import type { IExecuteFunctions, INodeExecutionData, NodeTypeAndVersion } from 'n8n-workflow';
import { z } from 'zod/v3';

import { envelopeOf, type Envelope } from './envelope';
import { ProblemError } from './problem';

const RELAY_NODE = /\.(relayIntake|relayAiStep|requestSignOff|relayWrite|relayTrigger)$/;
const SCRIPTED_NODE = /\.(code|function|aiTransform|executeWorkflow)$/;
const PER_ITEM_MODES = new Set<unknown>(['runOnceForEachItem', 'each']);

const severalMatches = z.object({
  context: z.object({ type: z.literal('paired_item_multiple_matches') }),
});

export const ambiguousRun = () =>
  new ProblemError({
    code: 'run_ambiguous',
    message: 'This item was made from the items of several runs.',
    suggestion: 'Keep one item per run between Relay nodes, or set the option "Run ID".',
  });

const untraceableRun = (nodeName: string) =>
  new ProblemError({
    code: 'run_untraceable',
    message: `This item lost its "relay" field, and n8n can only guess which item of "${nodeName}" it came from.`,
    suggestion: `Make "${nodeName}" keep each item's "relay" field, or run it once for each item.`,
  });

// n8n links by position the items that such a node returns, which is silently wrong after a sort.
const guessesLinks = ({ type, parameters }: NodeTypeAndVersion) =>
  SCRIPTED_NODE.test(type) && !PER_ITEM_MODES.has(parameters?.mode);

/** Gives the envelopes that earlier Relay nodes put on an item's ancestors: right, or an error. */
export function traceAncestry(context: IExecuteFunctions): (itemIndex: number) => Envelope[] {
  const data = context.getWorkflowDataProxy(0);
  const source = context.getExecuteData().source?.main?.[0] ?? null;
  const parents = context
    .getParentNodes(context.getNode().name, { includeNodeParameters: true })
    .filter(({ disabled }) => !disabled);
  const relayNodes = parents.filter(({ type }) => RELAY_NODE.test(type)).map(({ name }) => name);

  const guessers = parents.filter(guessesLinks).map(({ name }) => ({
    name,
    follows: new Set(context.getParentNodes(name).map((parent) => parent.name)),
  }));
  // With one run in the execution, a guess cannot be wrong.
  const risky = guessers.length > 0 && countRuns() > 1 ? guessers : [];

  function countRuns(): number {
    const items = relayNodes.flatMap((name) => everyItem((...at) => data.$items(name, ...at)));
    return new Set(items.flatMap((item) => envelopeOf(item)?.run ?? [])).size;
  }

  function ancestorIn(nodeName: string, item: number): INodeExecutionData | 'several' | null {
    try {
      return data.$getPairedItem(nodeName, source, { item });
    } catch (error) {
      // Any other error means that the item did not pass through that node.
      return severalMatches.safeParse(error).success ? 'several' : null;
    }
  }

  return (itemIndex) => {
    const passed = risky.filter(({ name }) => ancestorIn(name, itemIndex) !== null);
    const ancestors = relayNodes
      .filter((name) => !passed.some(({ follows }) => follows.has(name)))
      .flatMap((name) => ancestorIn(name, itemIndex) ?? []);
    const envelopes = ancestors.flatMap((found) =>
      found === 'several' ? [] : (envelopeOf(found) ?? []),
    );
    if (envelopes.length === 0 && passed[0]) throw untraceableRun(passed[0].name);
    if (envelopes.length === 0 && ancestors.includes('several')) throw ambiguousRun();
    return envelopes;
  };
}

/** All that a node has put out so far. n8n marks the last output and the last run by throwing. */
function everyItem(read: (output: number, run: number) => INodeExecutionData[] | null) {
  const untilThrow = <Value>(at: (index: number) => Value): Value[] => {
    const values: Value[] = [];
    try {
      for (;;) values.push(at(values.length));
    } catch {
      return values;
    }
  };
  return untilThrow((run) => read(0, run)).flatMap((_first, run) =>
    untilThrow((output) => read(output, run) ?? []).flat(),
  );
}
