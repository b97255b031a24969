import { isDeepStrictEqual } from 'node:util';
import type { AiStep } from '../../clients/index.ts';
import { type Run, modelValueOf } from '../../ledger/index.ts';
import type { RecordedDecision } from '../../signoff/index.ts';
import { Fact, Quoted, inWords } from '../kit/values.tsx';

export const VERDICTS = {
  approved: 'approved the answer',
  changed: 'changed the answer and approved it',
  rejected: 'rejected the answer',
};

/** What a person changed, beside what the model said, and why. */
export function DecisionDetails({
  run,
  step,
  decision,
}: {
  run: Run;
  step: AiStep;
  decision: RecordedDecision;
}) {
  const { value, reason } = decision.content ?? {};
  const original = modelValueOf(run, step) ?? {};
  const changed = step.output.list.filter(
    ({ name }) => value && !isDeepStrictEqual(value[name], original[name]),
  );
  if (changed.length === 0 && !reason) return null;
  return (
    <dl class="facts">
      {changed.map((field) => (
        <Fact label={field.label}>
          <Quoted>{inWords(field, value?.[field.name])}</Quoted>
          <small>
            The model said: <Quoted>{inWords(field, original[field.name])}</Quoted>
          </small>
        </Fact>
      ))}
      {reason && (
        <Fact label="Reason">
          <Quoted>{reason}</Quoted>
        </Fact>
      )}
    </dl>
  );
}
