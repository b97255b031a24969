import { NodeOperationError, type INode } from 'n8n-workflow';
import { z } from 'zod/v3';

import type { zFailed, zProblem } from './api.gen';

export type Problem = z.infer<typeof zProblem>;
export type Failed = z.infer<typeof zFailed>;

/** Carries a problem to the code that decides whether to route it or to stop the workflow. */
export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

const n8nError = z.object({ message: z.string(), description: z.string().nullish() });

/** Anything else thrown in a node is n8n refusing an expression or a binary field. */
export function toProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  const { data } = n8nError.safeParse(error);
  return {
    code: 'node_misconfigured',
    message: data?.message ?? 'The node could not read its parameters.',
    suggestion: data?.description ?? 'Open the node and check its parameters against this item.',
  };
}

export const failed = (error: Problem): Failed => ({ outcome: 'failed', error });

export const isFailed = (value: object): value is Failed =>
  'outcome' in value && value.outcome === 'failed';

export function toNodeError(node: INode, problem: Problem, itemIndex?: number): NodeOperationError {
  return new NodeOperationError(node, problem.message, {
    description: `${problem.suggestion} (Code: ${problem.code})`,
    itemIndex,
  });
}
