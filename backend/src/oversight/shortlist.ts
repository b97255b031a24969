import type { Mode } from '../ledger/index.ts';
import type { JsonObject } from '../support/index.ts';
import { type Assessed, type ScoredProcess, applicantsOf, scoreIn } from './applicants.ts';
import type { OversightParts } from './parts.ts';

/** `decided`: the process does not say what selects. `closed`: it ended with no outcome. */
export type Place =
  'attention' | 'assessing' | 'to_decide' | 'selected' | 'declined' | 'decided' | 'closed';

export interface Ranked {
  runId: string;
  signOffId: string | null;
  place: Place;
  /** Equal scores share a rank. Undefined with no score. */
  rank: number | undefined;
  score: number | undefined;
  /** Differs from `score` where a person changed a rating. */
  modelScore: number | undefined;
  ratings: JsonObject;
}

export async function shortlistOf(
  parts: OversightParts,
  process: ScoredProcess,
  mode: Mode,
): Promise<Ranked[]> {
  return rank(await applicantsOf(parts, process, { mode }));
}

/** Highest score first, then by arrival. Those with no score come last, and nobody is left out. */
export function rank(applicants: Assessed[]): Ranked[] {
  const scored = applicants.map((applicant) => {
    const { runId, signOffId, model, signed, verdict } = applicant;
    // A rejected answer is discarded, and ranks nobody.
    const ratings = verdict ? signed : model;
    return {
      runId,
      signOffId,
      place: placeOf(applicant),
      score: scoreIn(ratings),
      modelScore: scoreIn(model),
      ratings: ratings ?? {},
    };
  });
  const ranks = new Map<number | undefined, number>();
  return scored
    .sort((a, b) => (b.score ?? -1) - (a.score ?? -1))
    .map((each, index) => {
      if (each.score !== undefined && !ranks.has(each.score)) ranks.set(each.score, index + 1);
      return { ...each, rank: ranks.get(each.score) };
    });
}

function placeOf({ attention, isWaiting, signed, verdict, isSelected, state }: Assessed): Place {
  if (attention) return 'attention';
  if (isWaiting) return 'to_decide';
  if (!signed) return state === 'open' && !verdict ? 'assessing' : 'closed';
  if (isSelected === undefined) return 'decided';
  return isSelected ? 'selected' : 'declined';
}
