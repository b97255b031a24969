import type { AiStep } from '../../clients/index.ts';
import type { Run } from '../../ledger/index.ts';
import { type Round, isContest } from '../../signoff/index.ts';
import { Moment } from '../kit/time.tsx';
import { Quoted } from '../kit/values.tsx';
import { DecisionDetails, VERDICTS } from '../review/decision-record.tsx';

/** For whoever hears a contest: each earlier decision, and what the person said against it. */
export function EarlierRounds({ run, step, rounds }: { run: Run; step: AiStep; rounds: Round[] }) {
  if (rounds.length === 0) return null;
  return (
    <section class="card">
      <h2>This decision was contested</h2>
      {rounds.map((round) => (
        <>
          {isContest(round) && (
            <>
              <h3>What the person says</h3>
              <p class="hint">
                Recorded by {round.recordedBy},{' '}
                <Moment at={round.requestedAt} client={run.client} />
              </p>
              <Representations round={round} />
            </>
          )}
          {round !== rounds.at(-1) &&
            round.decisions.map((decision) => (
              <>
                <h3>
                  Earlier, {decision.name} {VERDICTS[decision.verdict]}
                </h3>
                <p class="hint">
                  <Moment at={decision.decidedAt} client={run.client} />
                </p>
                <DecisionDetails run={run} step={step} decision={decision} />
              </>
            ))}
        </>
      ))}
    </section>
  );
}

export function Representations({ round }: { round: Round }) {
  if (!round.representations) return null;
  return (
    <p class="letter">
      <Quoted>{round.representations}</Quoted>
    </p>
  );
}
