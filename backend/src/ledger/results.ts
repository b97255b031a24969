import type { Change } from './change.ts';
import type { Run } from './run.ts';

/** Whether a change says how something outside ended, which nobody could find out again for free. */
export function isResult({ call, write }: Change): boolean {
  return Boolean(call?.finishedAt ?? (write && !['sending', 'claimed'].includes(write.state)));
}

/** Whether a model call's result is there already: its commit landed, and only the reply was lost. */
export function isAnswerRecorded(run: Run, { call }: Change): boolean {
  const answer = call?.finishedAt && run.answers.get(call.step);
  return answer ? answer.attempt === call.attempt && answer.state !== 'running' : false;
}
