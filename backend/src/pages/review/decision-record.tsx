import { isDeepStrictEqual } from 'node:util';
import type { AiStep } from '../../clients/index.ts';
import { type Run, modelValueOf } from '../../ledger/index.ts';
import type { RecordedDecision } from '../../signoff/index.ts';
import { Moment } from '../kit/time.tsx';
import { Fact, Quoted, inWords, labelWithSection } from '../kit/values.tsx';
import { withQuotes } from './passages.ts';

export const VERDICTS = {
  approved: 'approved the answer',
  changed: 'changed the answer and approved it',
  rejected: 'rejected the answer',
};

interface DecisionProps {
  run: Run;
  step: AiStep;
  decision: RecordedDecision;
}

export function DecisionCard({ run, step, decision }: DecisionProps) {
  return (
    <section class="card">
      <h2>
        {decision.name} {VERDICTS[decision.verdict]}
        <small>
          <Moment at={decision.decidedAt} client={run.client} />
        </small>
      </h2>
      <DecisionDetails run={run} step={step} decision={decision} />
    </section>
  );
}

/** What a person changed, beside what the model said, and why. */
export function DecisionDetails({ run, step, decision }: DecisionProps) {
  const { value, reason } = decision.content ?? {};
  const original = modelValueOf(run, step) ?? {};
  const changed = step.signed.list.filter(
    ({ name }) => value && !isDeepStrictEqual(value[name], original[name]),
  );
  if (changed.length === 0 && !reason) return null;
  const [theirs, models] = [withQuotes(run, value ?? {}), withQuotes(run, original)];
  return (
    <dl class="facts">
      {changed.map((field) => (
        <Fact label={labelWithSection(field)}>
          <Quoted>{inWords(field, theirs[field.name])}</Quoted>
          {field.name in models && (
            <small>
              The model said: <Quoted>{inWords(field, models[field.name])}</Quoted>
            </small>
          )}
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
