import type {
  IExecuteFunctions,
  INodeExecutionData,
  IPairedItemData,
  IRunData,
  ISourceData,
  ITaskData,
} from 'n8n-workflow';
import { z } from 'zod/v3';

import { envelopeOf } from '../shared/envelope';
import { ProblemError, type Problem } from '../shared/problem';

// No documented call says that an earlier node threw. Its record on the context does.
const withRunData = z.object({
  runExecutionData: z.object({
    resultData: z.object({ runData: z.custom<IRunData>((value) => value instanceof Object) }),
  }),
});

const LEFT_TO_A_PERSON = 'Relay puts a claim that is not confirmed before a person.';

const NO_RECORD: Problem = {
  code: 'write_not_visible',
  message: 'This version of n8n does not show whether the node that writes succeeded.',
  suggestion: `Update the Relay nodes. ${LEFT_TO_A_PERSON}`,
};

const reportedError = (node: string): Problem => ({
  code: 'write_reported_error',
  message: `"${node}" gave this item an "error" field, so its write may not have happened.`,
  suggestion: `Confirm only what succeeded. ${LEFT_TO_A_PERSON}`,
});

const threw = (node: string): Problem => ({
  code: 'write_node_failed',
  message: `"${node}" failed and n8n passed this item on, so its write may not have happened.`,
  suggestion: `Mend what made "${node}" fail. ${LEFT_TO_A_PERSON}`,
});

const deactivated = (node: string): Problem => ({
  code: 'write_node_deactivated',
  message: `"${node}" is deactivated, so this item’s write may not have happened.`,
  suggestion: `Activate or remove "${node}". ${LEFT_TO_A_PERSON}`,
});

/**
 * Gives a check that throws if an item met a failure between its Claim and this node.
 *
 * n8n passes on the input of a node that is deactivated, or that throws under either "Continue"
 * setting, and such an item looks just like one that was written.
 */
export function failedWriteCheck(context: IExecuteFunctions, step: string) {
  const recorded = withRunData.safeParse(context).data;
  if (!recorded) throw new ProblemError(NO_RECORD);
  const { runData } = recorded.runExecutionData.resultData;
  const parents = new Map(
    context.getParentNodes(context.getNode().name).map((parent) => [parent.name, parent]),
  );
  const known = new Map<string, Problem | undefined>();

  /** The failure behind an item that came from `source`, or behind any if there is no index. */
  function behind(source: ISourceData | null | undefined, index?: number): Problem | undefined {
    if (!source) return undefined;
    const { previousNode: node, previousNodeRun: run = 0, previousNodeOutput: output = 0 } = source;
    const key = JSON.stringify([node, run, output, index]);
    if (known.has(key)) return known.get(key);
    known.set(key, undefined);

    const task = runData[node]?.[run];
    const items = task?.data?.main?.[output] ?? [];
    const item = index === undefined ? undefined : items[index];
    const failure =
      task && firstOf(item ? [item] : items, (each) => failureOf(each, node, output, task));
    known.set(key, failure);
    return failure;
  }

  function failureOf(item: INodeExecutionData, node: string, output: number, task: ITaskData) {
    const parent = parents.get(node);
    if (task.error) return threw(node);
    if (parent?.disabled) return deactivated(node);
    const envelope = parent?.type.endsWith('.relayWrite') ? envelopeOf(item) : undefined;
    if (envelope?.claim && envelope.step === step) return undefined;
    // An error output may lead to a second way of writing.
    if (output === 0 && hasError(item)) return reportedError(node);

    const links = linksOf(item);
    if (links.length === 0) return firstOf(task.source, (source) => behind(source));
    return firstOf(links, (link) =>
      behind(link.sourceOverwrite ?? task.source[link.input ?? 0], link.item),
    );
  }

  const source = context.getExecuteData().source?.main?.[0];
  return (item: INodeExecutionData, index: number): void => {
    const failure = hasError(item)
      ? reportedError(source?.previousNode ?? 'An earlier node')
      : behind(source, index);
    if (failure) throw new ProblemError(failure);
  };
}

const hasError = ({ json, error }: INodeExecutionData) => Boolean(error ?? json.error);

function linksOf({ pairedItem = [] }: INodeExecutionData): IPairedItemData[] {
  return typeof pairedItem === 'number' ? [{ item: pairedItem }] : [pairedItem].flat();
}

function firstOf<Each>(list: Each[], find: (each: Each) => Problem | undefined) {
  for (const each of list) {
    const found = find(each);
    if (found) return found;
  }
  return undefined;
}
