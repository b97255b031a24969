import { v7 as newId } from 'uuid';
import {
  type Run,
  type SignOff,
  inputOf,
  latestGenerationOf,
  sourcesOf,
  withoutSupersededWrites,
} from '../ledger/index.ts';
import { insertContest } from '../signoff/index.ts';
import {
  HOUR,
  type Problem,
  RelayError,
  after,
  errorFrom,
  inTransaction,
  problem,
} from '../support/index.ts';
import { CONTENT_REMOVED, NOT_ABOUT_A_PERSON, type RightsParts, entryFor } from './parts.ts';

export const LONGEST_REPRESENTATIONS = 10_000;

export interface Contest {
  /** The sign-off whose decision is contested, so that a form sent twice opens one contest. */
  signOffId: string;
  /** What the person says, in their words. */
  representations: string;
  /** The reviewer or operator who takes it down. */
  personId: string;
}

const NOT_FINISHED = problem(
  'run_not_completed',
  'Only a completed run’s decision can be contested. This one is unfinished, already contested or set aside.',
  'Open the run to see where it stands.',
);
const SUPERSEDED = problem(
  'not_the_latest_decision',
  'That is not a decision in force in this run.',
  'Open the run’s record of decision, and contest the latest.',
);
const BUILT_UPON = problem(
  'decision_built_upon',
  'A later answer of the model rests on this decision, and a step is never answered twice.',
  'Contest the later decision, or deal with this one outside Relay.',
);

/** Only on a completed run, so that no write of the old generation can still be in flight or in doubt. */
export function obstacleToContest(run: Run, signOff: SignOff): Problem | undefined {
  if (!run.version.aboutPerson) return NOT_ABOUT_A_PERSON;
  if (!inputOf(run)) return CONTENT_REMOVED;
  if (run.record.state !== 'completed') return NOT_FINISHED;
  const isBuiltUpon = run.version.steps
    .values()
    .filter(({ name }) => run.answers.has(name))
    .some((step) => sourcesOf(run, step).some(({ name }) => name === signOff.answerStep));
  return isBuiltUpon ? BUILT_UPON : undefined;
}

/** Reopens the run with a new sign-off. The decision that is contested stays as it is. */
export async function contestDecision(
  parts: RightsParts,
  run: Run,
  contest: Contest,
): Promise<SignOff> {
  const { database, ledger, audit, clock } = parts;
  const representations = contest.representations.trim();
  if (!representations || representations.length > LONGEST_REPRESENTATIONS) {
    throw new RelayError(
      'bad_representations',
      `Give what the person says, in at most ${LONGEST_REPRESENTATIONS.toLocaleString('en-GB')} characters.`,
      'Paste their message, or take down their words.',
    );
  }
  const contested = run.signOffs.values().find(({ id }) => id === contest.signOffId);
  const step = contested && run.version.steps.get(contested.step);
  if (!contested || step?.kind !== 'signoff') throw errorFrom(SUPERSEDED);
  const obstacle = obstacleToContest(run, contested);
  if (obstacle) throw errorFrom(obstacle);

  const now = clock();
  const signOff: SignOff = {
    ...contested,
    id: newId(),
    generation: latestGenerationOf(run) + 1,
    execution: null,
    requestedAt: now,
    dueAt: after(now, step.due_hours * HOUR),
    decisionId: null,
    verdict: null,
  };
  const reopened = withoutSupersededWrites({
    ...run,
    record: { ...run.record, state: 'open' },
    signOffs: new Map(run.signOffs).set(step.name, signOff),
  });

  const landed = await inTransaction(database, async (transaction) => {
    const changed = await ledger.commitIn(transaction, [
      { run: reopened, change: { content: [[`contest:${signOff.id}`, { representations }]] } },
    ]);
    if (changed.size === 0) return false;
    await insertContest(transaction, run, signOff, contest.personId);
    const details = { decision: contested.decisionId, generation: signOff.generation };
    await audit.recordIn(
      transaction,
      entryFor(run, contest.personId, 'decision.contested', details),
    );
    return true;
  });
  return landed ? signOff : contestDecision(parts, await ledger.reload(run), contest);
}
