export const CONFIDENCES = ['low', 'medium', 'high'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

const STOP_WORDS = new Set(
  'the and for its are was has have not none this that these those with from any our your who what which about'.split(
    ' ',
  ),
);

/** Crude stems, enough for "damaged" to meet "damage" and "cancelled" to meet "cancels". */
export function stemsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  return new Set(
    words
      .filter((word) => !STOP_WORDS.has(word))
      .map((word) => word.replace(/(?<=.{3})(?:ies|ing|ed|es|e|s|y)$/, '').replace(/(.)\1$/, '$1')),
  );
}

export function overlap(text: string, evidence: Set<string>): number {
  return stemsOf(text).intersection(evidence).size;
}

/**
 * Picks the option whose name and meaning share most words with the evidence. The description has
 * a `name: meaning` line for each, and the last option is the escape.
 */
export function chooseOption<Option>(
  options: Option[],
  description: string,
  evidence: Set<string>,
): { option: Option | undefined; confidence: Confidence } {
  const lines = description.split('\n').map((line) => line.trim());
  const [best, runnerUp] = options
    .slice(0, -1)
    .map((option) => {
      const name = String(option);
      const meaning = lines.find((line) => line.startsWith(`${name}:`)) ?? name;
      return { option, score: overlap(meaning, evidence) };
    })
    .sort((a, b) => b.score - a.score);

  if (!best) return { option: options[0], confidence: 'high' };
  if (best.score === 0) return { option: options.at(-1), confidence: 'low' };
  const rival = runnerUp?.score ?? 0;
  if (best.score === rival) return { option: best.option, confidence: 'low' };
  return { option: best.option, confidence: best.score >= 2 * rival ? 'high' : 'medium' };
}
