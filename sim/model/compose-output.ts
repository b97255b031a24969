import { randomFor } from '../support/random.ts';
import type { Flaw, ModelBehaviour } from './behaviours.ts';
import { composeAnswer } from './compose-answer.ts';
import { readMaterial } from './material.ts';
import type { ModelTraits } from './models.ts';
import { userTexts, type MessagesRequest } from './request.ts';
import { CHARACTERS_PER_TOKEN, countTokens } from './usage.ts';
import { writeText } from './write-text.ts';

export interface Question {
  request: MessagesRequest;
  traits: ModelTraits;
  /** Differs on each attempt at one question. */
  wording: number;
}

export interface Output {
  text: string;
  thinkingTokens: number;
  stopReason: string;
  refusalCategory?: string | null;
}

function intendedText({ request, wording }: Question, behaviour?: ModelBehaviour): string {
  if (behaviour?.kind === 'text') return behaviour.text;
  const material = readMaterial(userTexts(request)[0] ?? '');
  const schema = request.output_config?.format?.schema;
  if (!schema) return writeText(material, wording);
  const compose = (flaw?: Flaw) => composeAnswer(schema, material, wording, flaw);

  switch (behaviour?.kind) {
    case 'answer':
      return JSON.stringify(Object.assign({}, compose(), behaviour.value));
    case 'prose':
      return `Certainly! Here is my assessment. ${writeText(material, wording)}`;
    case 'unlisted_category':
    case 'wrong_case':
    case 'too_long':
    case 'invented_placeholder':
    case 'invented_quote':
      return JSON.stringify(compose(behaviour.kind));
    default:
      return JSON.stringify(compose());
  }
}

function thinkingTokensFor({ request, traits, wording }: Question, forced: boolean): number {
  const random = randomFor('thinking', wording);
  const on = request.thinking ? request.thinking.type !== 'disabled' : traits.thinking !== 'manual';
  if (!forced && !(on && random.oneIn(4))) return 0;
  return Math.min(16 + random.below(48), request.max_tokens);
}

/** What the model writes and why it stops. Thinking and text both draw on `max_tokens`. */
export function composeOutput(question: Question, behaviour?: ModelBehaviour): Output {
  if (behaviour?.kind === 'stop' && behaviour.reason === 'refusal') {
    return {
      text: '',
      thinkingTokens: 0,
      stopReason: 'refusal',
      refusalCategory: behaviour.category ?? null,
    };
  }

  const text = intendedText(question, behaviour);
  const thinkingTokens = thinkingTokensFor(question, behaviour?.kind === 'thinking_first');
  const budget = question.request.max_tokens;
  const room = (budget - thinkingTokens) * CHARACTERS_PER_TOKEN;
  const length = Math.min(room, behaviour?.kind === 'cut_off' ? text.length / 2 : text.length);
  if (length < text.length) {
    // An answer is only cut off once the budget is gone: thinking took whatever the text did not.
    const start = text.slice(0, length).toWellFormed();
    return { text: start, thinkingTokens: budget - countTokens(start), stopReason: 'max_tokens' };
  }
  return {
    text,
    thinkingTokens,
    stopReason: behaviour?.kind === 'stop' ? behaviour.reason : 'end_turn',
  };
}
