import { z } from 'zod';
import {
  type AiStep,
  CONFIDENCE_LEVELS,
  type Passage,
  describeFaults,
  isBlank,
  unevidenced,
} from '../clients/index.ts';
import type { Redacted } from '../redaction/index.ts';
import { type JsonObject, type Problem, problem } from '../support/index.ts';

export type Confidence = (typeof CONFIDENCE_LEVELS)[number];

export type Reading =
  | { kind: 'answer'; value: JsonObject; confidence: Confidence; doubt: Problem | null }
  | { kind: 'invalid'; reason: Problem; worthRetrying: boolean };

const FIX_THE_PROMPT = 'Improve the step’s prompt or output, apply it, and replay the run.';

export function invalid(code: string, message: string, suggestion = FIX_THE_PROMPT) {
  const reason = problem(code, message, suggestion);
  return { kind: 'invalid', reason, worthRetrying: true } satisfies Reading;
}

export function hopeless(code: string, message: string, suggestion: string) {
  return { ...invalid(code, message, suggestion), worthRetrying: false } satisfies Reading;
}

/** Only an answer that ended by itself is whole. */
export function readStop(stopReason: string | null): Reading | undefined {
  switch (stopReason) {
    case 'end_turn':
      return undefined;
    case 'max_tokens':
      return invalid('cut_off', 'The answer was cut off.', 'Raise max_tokens, and replay the run.');
    case 'refusal':
      return hopeless('refused', 'The model declined to answer.', 'Handle this item by hand.');
    case 'model_context_window_exceeded':
      return tooLong();
    case 'schema_enforcement_failed':
      return invalid('schema_not_met', 'The provider could not keep the answer to its schema.');
    default:
      return invalid('unexpected_stop', 'The model stopped before it had finished its answer.');
  }
}

export function tooLong() {
  const suggestion = 'Narrow what the step reads, or handle this item by hand.';
  return hopeless('input_too_long', 'The input is too long for the model.', suggestion);
}

const answerObject = z.record(z.string(), z.unknown());
// Some models change the capitals of a listed value.
const confidenceSchema = z.string().toLowerCase().pipe(z.enum(CONFIDENCE_LEVELS));

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    return answerObject.parse(JSON.parse(text));
  } catch {
    // The parser's own error would quote the text.
    return undefined;
  }
}

/** Validates the model's text, with what was hidden from it put back. */
export function readAnswer(step: AiStep, text: string, sent: Redacted): Reading {
  const given = parseObject(text);
  if (!given) return invalid('not_json', 'The answer was not a JSON object.');

  for (const { name, type } of step.output.list) {
    const value = given[name];
    if (type === 'passage' && !isBlank(value)) {
      given[name] = typeof value === 'string' ? findPassage(value, sent) : undefined;
      if (given[name]) continue;
      return invalid('quote_not_found', `${name} was not a passage of the data, word for word.`);
    }
    if (typeof value !== 'string') continue;
    given[name] = sent.restore(value);
    if (given[name] !== undefined) continue;
    return invalid('invented_placeholder', `${name} held a placeholder that was not in the data.`);
  }

  const checked = step.output.check(given);
  if (!checked.ok) {
    return invalid('schema_not_met', `In the answer, ${describeFaults(checked.faults)}.`);
  }
  const confidence = confidenceSchema.safeParse(given.confidence).data;
  if (!confidence) return invalid('schema_not_met', 'The answer did not give its confidence.');
  const value = checked.values;
  const criterion = unevidenced(step.criteria, value);
  if (criterion) return invalid('no_evidence', `${criterion} was rated with no evidence quoted.`);
  return { kind: 'answer', value, confidence, doubt: doubtAbout(step, value, confidence) };
}

/** Where a quote stands in one of the input's texts. Only its offsets are kept. */
export function findPassage(quote: string, texts: Redacted): Passage | undefined {
  for (const { path } of texts.strings) {
    const of = /^input\.(\w+)(\.text)?$/.exec(path.join('/'))?.[1];
    const range = of && texts.locate(quote, path);
    if (range) return { of, start: range.start, end: range.end };
  }
  return undefined;
}

function doubtAbout(step: AiStep, value: JsonObject, confidence: Confidence): Problem | null {
  const suggestion = 'Send the item to Request Sign-off.';
  const escaped = step.output.list.find(
    (field) => 'escape' in field && value[field.name] === field.escape,
  );
  if (escaped) {
    const message = `The model found no option that fits for ${(escaped.section ?? escaped.label).toLowerCase()}.`;
    return problem('no_option_fits', message, suggestion);
  }
  if (CONFIDENCE_LEVELS.indexOf(confidence) >= CONFIDENCE_LEVELS.indexOf(step.usable_from)) {
    return null;
  }
  return problem('low_confidence', `The model’s confidence was ${confidence}.`, suggestion);
}
