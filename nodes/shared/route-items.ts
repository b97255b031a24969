import type { IDataObject, IExecuteFunctions, INode, INodeExecutionData } from 'n8n-workflow';

import { failed, isFailed, toNodeError, toProblem, type Failed, type Problem } from './problem';
import { sendBatch, type Batch } from './send-batch';

/** What one node does with its items. */
export interface Plan<Result> {
  batch: Batch<Result>;
  /** Builds what is sent for an item. A throw fails that item alone. */
  prepare: (item: INodeExecutionData, index: number) => object | Promise<object>;
  route: (result: Result, item: INodeExecutionData) => Routed;
}

export interface Routed {
  output: number;
  item: INodeExecutionData;
}

interface Outcome {
  /** The input item that it came from. */
  index: number;
  outcome: Routed | Failed;
}

export interface Outputs {
  count: number;
  /** Where a failed item leaves when On Error is "Continue". Never the first output. */
  forFailures: number;
  /** The `relay` value of such an item. */
  describeFailure: (problem: Problem, item: INodeExecutionData) => IDataObject;
}

/**
 * Sends a node's items and gives each an output.
 *
 * When a node throws under either "Continue" setting, n8n passes its whole input down the first
 * output as if it had succeeded. So everything that can fail happens inside `settle`, and this
 * throws only when that will stop the workflow.
 */
export async function routeItems<Result extends object>(
  context: IExecuteFunctions,
  outputs: Outputs,
  makePlan: () => Plan<Result>,
): Promise<INodeExecutionData[][]> {
  const items = context.getInputData();
  const settled = await settle(context, items, makePlan).catch((error: unknown) =>
    items.map((_, index) => ({ index, outcome: failed(toProblem(error)) })),
  );
  return routeOutcomes(context, outputs, settled);
}

/** Lays out what became of the input items. Throws only when that will stop the workflow. */
export function routeOutcomes(
  context: IExecuteFunctions,
  outputs: Outputs,
  outcomes: Outcome[],
): INodeExecutionData[][] {
  const items = context.getInputData();
  const node = context.getNode();
  const routed = Array.from({ length: outputs.count }, (): INodeExecutionData[] => []);
  for (const { index, outcome } of outcomes) {
    const item = items[index] ?? { json: {} };
    const exit = isFailed(outcome) ? fail(node, outputs, outcome.error, item, index) : outcome;
    routed[exit.output]?.push({ ...exit.item, pairedItem: { item: index } });
  }
  return routed;
}

/** The item with some fields replaced. n8n reads a top-level `error` as failure, so it goes. */
export function withFields(item: INodeExecutionData, fields: IDataObject): INodeExecutionData {
  const merged = Object.entries({ ...item.json, ...fields });
  const json = Object.fromEntries(
    merged.filter(([name, value]) => name !== 'error' && value !== undefined),
  );
  return item.binary ? { json, binary: item.binary } : { json };
}

async function settle<Result extends object>(
  context: IExecuteFunctions,
  items: INodeExecutionData[],
  makePlan: () => Plan<Result>,
): Promise<Outcome[]> {
  const plan = makePlan();
  const prepared: object[] = [];
  for (const [index, item] of items.entries()) {
    try {
      prepared.push(await plan.prepare(item, index));
    } catch (error) {
      prepared.push(failed(toProblem(error)));
    }
  }
  const results = await sendBatch(context, plan.batch, prepared);
  return results.map((result, index) => {
    const item = items[index] ?? { json: {} };
    return { index, outcome: isFailed(result) ? result : plan.route(result, item) };
  });
}

export const stopsOnError = ({ onError, continueOnFail }: INode): boolean =>
  onError !== 'continueErrorOutput' &&
  onError !== 'continueRegularOutput' &&
  continueOnFail !== true;

function fail(
  node: INode,
  outputs: Outputs,
  problem: Problem,
  item: INodeExecutionData,
  itemIndex: number,
): Routed {
  if (stopsOnError(node)) throw toNodeError(node, problem, itemIndex);
  const output = outputs.forFailures;
  if (node.onError === 'continueErrorOutput') {
    // n8n moves an item to the error output only if it has these keys and no others.
    const details = { code: problem.code, suggestion: problem.suggestion, itemIndex };
    return { output, item: { json: { error: problem.message, details }, binary: item.binary } };
  }
  return { output, item: withFields(item, { relay: outputs.describeFailure(problem, item) }) };
}
