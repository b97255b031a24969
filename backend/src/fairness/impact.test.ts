import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { impactOf } from './index.ts';

const people = (traits, applicants, selected) =>
  Array.from({ length: applicants }, (_, at) => ({ traits, selected: at < selected }));
const selectionOf = (...groups) =>
  impactOf(groups.flatMap(([group, ...counts]) => people({ group }, ...counts))).breakdowns[0]
    .selection;

test('divides each rate by the highest', () => {
  expect(selectionOf(['a', 100, 40], ['b', 60, 15])).toMatchObject([
    { group: 'a', rate: 0.4, impactRatio: 1, belowFourFifths: false },
    { group: 'b', rate: 0.25, impactRatio: 0.625, belowFourFifths: true },
  ]);
});

test('never flags exactly four fifths, and always flags one person fewer', async () => {
  const counts = fc.tuple(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 0, max: 30 }));
  const property = fc.property(counts, ([selected, others]) => {
    const top = ['a', selected + others, selected];
    const size = 5 * (selected + others);
    expect(selectionOf(top, ['b', size, 4 * selected])[1]).toMatchObject({
      impactRatio: 0.8,
      belowFourFifths: false,
    });
    expect(selectionOf(top, ['b', size, 4 * selected - 1])[1].belowFourFifths).toBe(true);
  });
  await fc.assert(property, { seed: 1 });
});

test('shows small and unknown groups, and measures nobody against them', () => {
  expect(selectionOf([null, 9, 9], ['a', 88, 44], ['b', 1, 1], ['c', 2, 0])).toMatchObject([
    { group: 'a', impactRatio: 1, belowFourFifths: false },
    { group: 'b', impactRatio: 2, small: true },
    { group: 'c', impactRatio: 0, small: false, belowFourFifths: true },
    { group: 'unknown', applicants: 9, impactRatio: null, unknown: true },
  ]);
});

test('has no ratio when nobody is selected', () => {
  expect(selectionOf(['a', 5, 0])).toMatchObject([{ impactRatio: null, belowFourFifths: false }]);
  expect(impactOf([])).toEqual({ applicants: 0, medianScore: null, breakdowns: [] });
});

test('counts scores above the median of everyone, and leaves out the undecided', () => {
  const rows = [
    ['a', 9],
    ['a', 10],
    ['b', 2],
    ['b', 9],
    [null, 100],
  ].map(([sex, score]) => ({ traits: { sex }, score }));
  expect(impactOf(rows)).toMatchObject({
    medianScore: 9,
    breakdowns: [
      { selection: [], scoring: [{ rate: 0.5 }, { rate: 0 }, { rate: 1, unknown: true }] },
    ],
  });
});

test('finds in an intersection what each trait alone hides', () => {
  const { breakdowns } = impactOf([
    ...people({ sex: 'f', race: 'x' }, 10, 8),
    ...people({ sex: 'f', race: 'y' }, 10, 2),
    ...people({ sex: 'm', race: 'x' }, 10, 2),
    ...people({ sex: 'm', race: 'y' }, 10, 8),
  ]);
  const flagged = breakdowns.map(({ selection }) =>
    selection.filter((each) => each.belowFourFifths).map(({ group }) => group),
  );
  expect(flagged).toEqual([[], [], ['f × y', 'm × x']]);
});
