import type { IExecuteFunctions } from 'n8n-workflow';
import { z } from 'zod/v3';

import { startedFrom } from '../shared/execution';
import { readParameter } from '../shared/parameters';
import { ProblemError } from '../shared/problem';

const RUN_MODE = {
  name: 'options.runMode',
  label: 'Run Mode',
  schema: z.enum(['auto', 'live', 'test']).default('auto'),
};

/** Live or test. A retry of a test stays one, even if the node has been changed in between. */
export function chooseRunMode(context: IExecuteFunctions): 'live' | 'test' {
  const flow = context.getContext('flow');
  const marker = `relayTest:${context.getNode().id}`;
  if (context.getMode() === 'retry' && flow[marker] === true) return 'test';

  const chosen = readParameter(context, RUN_MODE);
  const mode = chosen === 'auto' ? automaticMode(context) : chosen;
  flow[marker] = mode === 'test';
  return mode;
}

function automaticMode(context: IExecuteFunctions): 'live' | 'test' {
  const origin = startedFrom(context);
  if (origin !== 'unknown') return origin === 'editor' ? 'test' : 'live';
  // Guessing live would send a test's writes, and guessing test would drop real work.
  throw new ProblemError({
    code: 'run_mode_unknown',
    message: 'n8n does not say whether this sub-workflow was started from the editor.',
    suggestion: 'Set the option "Run Mode", or move Relay Intake to the calling workflow.',
  });
}
