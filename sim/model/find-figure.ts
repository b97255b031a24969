import { z } from 'zod';
import { rankPassages, splitPassages } from './passages.ts';

const MONTHS =
  'January February March April May June July August September October November December'.split(
    ' ',
  );
const DATE = new RegExp(
  String.raw`\d{4}-\d\d-\d\d|(\d\d?)(?:st|nd|rd|th)?\s(${MONTHS.join('|')})\s(\d{4})`,
  'g',
);
// The lookbehind passes over the digits of placeholders and references.
const NUMBER = String.raw`(?<![\w.-])\d{1,3}(?:,?\d{3}){0,3}(?:\.\d+)?(?![\w-])`;

export function findDate(text: string): string | undefined {
  return Array.from(text.matchAll(DATE), ([whole, day, month = '', year]) =>
    day === undefined
      ? whole
      : [year, MONTHS.indexOf(month) + 1, day].map((n) => String(n).padStart(2, '0')).join('-'),
  ).find((date) => z.iso.date().safeParse(date).success);
}

/** Looks for a number in the unit that the topic names: a period, or money. */
export function numberFinder(topic: string): (text: string) => number | undefined {
  const period = /(?<![a-z])(day|week|month|year)s(?![a-z])/i.exec(topic)?.[1];
  const isMoney = /£|(?<![a-z])(?:pounds|gbp|fees?|price|cap)(?![a-z])/i.test(topic);
  let pattern = new RegExp(NUMBER);
  if (isMoney) pattern = new RegExp(String.raw`(?<=[£$€]\s?)${NUMBER}`);
  else if (period) pattern = new RegExp(String.raw`${NUMBER}(?=\)?\s(?:\w+\s)?${period})`, 'i');
  return (text) => {
    const found = pattern.exec(text)?.[0];
    return found === undefined ? undefined : Number(found.replaceAll(',', ''));
  };
}

/** Takes the figure from the passage that best matches the topic, among those that have one. */
export function findFigure<Figure>(
  text: string,
  topic: string,
  find: (passage: string) => Figure | undefined,
): Figure | undefined {
  const ranked = rankPassages(splitPassages(text), topic);
  const best = ranked.find(({ passage }) => find(passage) !== undefined);
  // When the topic is plainly dealt with in a clause that has no figure, the figure is another's.
  if (best && best.shared * 2 < (ranked[0]?.shared ?? 0)) return undefined;
  return find(best?.passage ?? text);
}
