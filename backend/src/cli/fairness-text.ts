import type { GroupImpact, Impact } from '../fairness/index.ts';

/** A table for each rate that has figures. */
export function describeImpact(whose: string, { breakdowns, medianScore }: Impact): string[] {
  return breakdowns.flatMap(({ traits, selection, scoring }) => {
    const by = traits.join(' × ');
    return [
      ...table(`${whose}: selection by ${by}`, 'Selected', selection),
      ...table(`Scores above the median of ${String(medianScore)}, by ${by}`, 'Above', scoring),
    ];
  });
}

function table(title: string, counted: string, groups: GroupImpact[]): string[] {
  if (groups.length === 0) return [];
  const rows = [['Applicants', counted, 'Rate', 'Ratio', 'Group'], ...groups.map(cellsOf)];
  const lines = rows.map((cells) =>
    cells.map((cell, at) => (at < 4 ? cell.padStart(10) : cell)).join('  '),
  );
  return [[title, ...lines].join('\n')];
}

function cellsOf(impact: GroupImpact): string[] {
  const { group, applicants, selected, rate, impactRatio, belowFourFifths, small } = impact;
  const notes = [...(belowFourFifths ? ['below four fifths'] : []), ...(small ? ['under 2%'] : [])];
  // A flagged ratio must not be rounded up to 0.800.
  const shown = belowFourFifths ? Math.min(impactRatio ?? 0, 0.799) : impactRatio;
  return [
    String(applicants),
    String(selected),
    `${(100 * rate).toFixed(1)}%`,
    shown?.toFixed(3) ?? '–',
    // Control characters from the file would be commands to the terminal.
    group.replace(/\p{Cc}/gu, '') + (notes.length > 0 ? ` (${notes.join('; ')})` : ''),
  ];
}
