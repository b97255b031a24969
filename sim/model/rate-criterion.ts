import { stemsOf } from './choose-option.ts';
import { isNamedIn, rankPassages, splitPassages } from './passages.ts';

export const RATINGS = ['strong', 'some', 'none'] as const;

export interface Assessment {
  rating: (typeof RATINGS)[number];
  evidence: string;
  explanation: string;
}

const EXPLANATIONS = {
  strong: 'The application describes doing this work, in the terms that the criterion uses.',
  some: 'The application mentions this, but says little about doing it.',
  none: 'The application does not mention this.',
};

/** Rates by the passage that shares most words with the criterion: three or more are strong. */
export function rateCriterion(document: string, name: string, description = ''): Assessment {
  const [criterion = ''] = description.split('\n');
  const ranked = rankPassages(splitPassages(document), `${name} ${criterion}`);
  // One common word in passing is no evidence, unless it is what the criterion is called.
  const best = ranked.find(
    ({ passage, shared }) => shared >= 2 || isNamedIn(stemsOf(passage), name),
  );
  if (!best) return { rating: 'none', evidence: '', explanation: EXPLANATIONS.none };
  const rating = best.shared >= 3 || best.share === 1 ? 'strong' : 'some';
  return { rating, evidence: best.passage, explanation: EXPLANATIONS[rating] };
}
