import { z } from 'zod';
import { FIRST_GENERATION, type Run, type SignOff, signOffsOf } from '../ledger/index.ts';
import type { Queryable } from '../support/index.ts';
import { decisionsOn } from './decisions.ts';

export type Round = Awaited<ReturnType<typeof roundsOf>>[number];

const contestContent = z.object({ representations: z.string() });

export function isContest({ generation }: SignOff): boolean {
  return generation > FIRST_GENERATION;
}

/** Every sign-off of a run, oldest first, with its decisions and what was said to contest the last. */
export async function roundsOf(database: Queryable, run: Run) {
  const signOffs = await signOffsOf(database, run);
  return Promise.all(
    signOffs.map(async (signOff) => ({
      ...signOff,
      decisions: await decisionsOn(database, run, signOff),
      representations: contestContent.safeParse(run.content.get(`contest:${signOff.id}`)).data
        ?.representations,
    })),
  );
}

/** A contest, after the rounds of its step that led to it. Empty for any other sign-off. */
export async function roundsUpTo(database: Queryable, run: Run, signOff: SignOff) {
  if (!isContest(signOff)) return [];
  return (await roundsOf(database, run)).filter(
    ({ step, generation }) => step === signOff.step && generation <= signOff.generation,
  );
}

/** Whoever had a hand in a decision cannot hear a contest of it. `rounds` is from `roundsUpTo`. */
export function decidedEarlier(rounds: Round[], personId: string | undefined): boolean {
  return rounds
    .slice(0, -1)
    .some(({ decisions }) => decisions.some((decision) => decision.personId === personId));
}
