export const NOT_AN_AUDIT =
  'These figures are for your own monitoring: they are not an independent bias audit, and do not replace one where the law requires it.';

/** The name of the group whose trait nobody gave. */
export const UNKNOWN = 'unknown';

export interface Applicant {
  /** Null, or left out, where the applicant did not say. */
  traits: Record<string, string | null>;
  /** Left out while undecided. */
  selected?: boolean | undefined;
  score?: number | undefined;
}

export interface GroupImpact {
  group: string;
  applicants: number;
  /** Of a scoring rate: how many scored above the median. */
  selected: number;
  rate: number;
  /** Null for the unknown group, and when the highest rate is zero. */
  impactRatio: number | null;
  belowFourFifths: boolean;
  /** Under 2% of those counted. */
  small: boolean;
  unknown: boolean;
}

export interface Breakdown {
  /** One trait, or the two of an intersection. */
  traits: string[];
  selection: GroupImpact[];
  scoring: GroupImpact[];
}

export interface Impact {
  applicants: number;
  medianScore: number | null;
  breakdowns: Breakdown[];
}

/** Selection and scoring rates, and their impact ratios, by each trait and each pair of traits. */
export function impactOf(rows: readonly Applicant[]): Impact {
  const names = [...new Set(rows.flatMap(({ traits }) => Object.keys(traits)))];
  const pairs = names.flatMap((first, at) => names.slice(at + 1).map((second) => [first, second]));
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const [lower, upper] = [scores[(scores.length - 1) >> 1], scores[scores.length >> 1]];
  // No score lies between the middle two, so this is "above the median" with nothing to round.
  const isAboveMedian = ({ score }: Applicant) =>
    score === undefined || lower === undefined ? undefined : score > lower;

  return {
    applicants: rows.length,
    medianScore: lower === undefined || upper === undefined ? null : (lower + upper) / 2,
    breakdowns: [...names.map((name) => [name]), ...pairs].map((traits) => ({
      traits,
      selection: compare(tally(rows, traits, ({ selected }) => selected)),
      scoring: compare(tally(rows, traits, isAboveMedian)),
    })),
  };
}

type Tally = Pick<GroupImpact, 'group' | 'applicants' | 'selected' | 'unknown'>;

/** Groups in the order met, with the unknown one last. A row with no outcome is not counted. */
function tally(
  rows: readonly Applicant[],
  traits: string[],
  outcomeOf: (row: Applicant) => boolean | undefined,
): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const row of rows) {
    const outcome = outcomeOf(row);
    if (outcome === undefined) continue;
    const values = traits.map((trait) => row.traits[trait] ?? null);
    const unknown = values.includes(null);
    const key = unknown ? '' : JSON.stringify(values);
    const group = unknown ? UNKNOWN : values.join(' × ');
    const counts = tallies.get(key) ?? { group, applicants: 0, selected: 0, unknown };
    counts.applicants++;
    if (outcome) counts.selected++;
    tallies.set(key, counts);
  }
  return [...tallies.values()].sort((a, b) => Number(a.unknown) - Number(b.unknown));
}

/**
 * A small group is compared but sets no standard, or one hired person would flag everyone else.
 * Fractions are compared as products of whole numbers: in floating point 0.48 / 0.6 can fall short.
 */
function compare(tallies: Tally[]): GroupImpact[] {
  const total = tallies.reduce((sum, { applicants }) => sum + applicants, 0);
  const isSmall = ({ applicants }: Tally) => applicants * 50 < total;
  const known = tallies.filter(({ unknown }) => !unknown);
  const standards = known.every(isSmall) ? known : known.filter((each) => !isSmall(each));
  const best = standards.reduce<Pick<Tally, 'applicants' | 'selected'>>(
    (a, b) => (b.selected * a.applicants > a.selected * b.applicants ? b : a),
    { applicants: 1, selected: 0 },
  );
  return tallies.map((counts) => {
    const [own, highest] = [counts.selected * best.applicants, best.selected * counts.applicants];
    const isComparable = !counts.unknown && highest > 0;
    return {
      ...counts,
      rate: counts.selected / counts.applicants,
      impactRatio: isComparable ? own / highest : null,
      belowFourFifths: isComparable && 5 * own < 4 * highest,
      small: isSmall(counts),
    };
  });
}
