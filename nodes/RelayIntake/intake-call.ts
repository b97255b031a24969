import type { IExecuteFunctions } from 'n8n-workflow';

import { executionReference } from '../shared/execution';
import { PROCESS, readParameter } from '../shared/parameters';
import { chooseRunMode } from './run-mode';

/** What every request from Intake says, whatever it takes in. */
export const intakeCall = (context: IExecuteFunctions) => ({
  mode: chooseRunMode(context),
  process: readParameter(context, PROCESS),
  execution: executionReference(context),
});
