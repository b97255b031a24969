import type { IExecuteFunctions } from 'n8n-workflow';
import { z } from 'zod/v3';

const EDITOR_MODES = new Set(['manual', 'evaluation']);
const DERIVED_MODES = new Set(['integrated', 'retry']);

// n8n tells a sub-workflow how its first caller was started only here, outside the typed interface.
const subWorkflowContext = z.object({
  additionalData: z.object({ rootExecutionMode: z.string() }),
});

/** Who first started this work, looking through retries and sub-workflow calls. */
export function startedFrom(context: IExecuteFunctions): 'editor' | 'production' | 'unknown' {
  const mode = context.getMode();
  if (EDITOR_MODES.has(mode)) return 'editor';

  // A retry reports the mode `retry`, but keeps the context of the execution it repeats.
  const source = context.getExecutionContext()?.source ?? mode;
  const root =
    source === 'integrated'
      ? subWorkflowContext.safeParse(context).data?.additionalData.rootExecutionMode
      : source;
  if (root === undefined || DERIVED_MODES.has(root)) return 'unknown';
  return EDITOR_MODES.has(root) ? 'editor' : 'production';
}

/** Recorded by the backend so that an operator can find the execution. */
export const executionReference = (context: IExecuteFunctions) => ({
  id: context.getExecutionId(),
  workflowId: context.getWorkflow().id ?? 'unsaved',
});
