import type { AiStep } from '../../clients/index.ts';
import type { Run } from '../../ledger/index.ts';
import { type Round, isContest } from '../../signoff/index.ts';
import { Moment } from '../kit/time.tsx';
import { Quoted } from '../kit/values.tsx';
import { DecisionCard } from '../review/decision-record.tsx';

/** For whoever hears a contest: each earlier decision, and what the person said against it. */
export function EarlierRounds({ run, step, rounds }: { run: Run; step: AiStep; rounds: Round[] }) {
  return (
    <>
      {rounds.map((round) => (
        <>
          {isContest(round) && (
            <section class="card">
              <h2>
                The person contested it
                <small>
                  Recorded by {round.recordedBy},{' '}
                  <Moment at={round.requestedAt} client={run.client} />
                </small>
              </h2>
              <Representations round={round} />
            </section>
          )}
          {round !== rounds.at(-1) &&
            round.decisions.map((decision) => (
              <DecisionCard run={run} step={step} decision={decision} />
            ))}
        </>
      ))}
    </>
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
