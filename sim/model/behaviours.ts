import { passingFailure, type ErrorBehaviour, type GateBehaviour } from '../support/faults.ts';
import type { Random } from '../support/random.ts';
import type { Usage } from './usage.ts';

/** Ways to spoil one field of an answer that is otherwise sound. */
export type Flaw =
  'unlisted_category' | 'wrong_case' | 'too_long' | 'invented_placeholder' | 'invented_quote';

export interface ModelError extends ErrorBehaviour {
  type?: string;
  errorCode?: string;
  echoPrompt?: boolean;
}

export type ModelBehaviour =
  | { kind: 'answer'; value: Record<string, unknown> }
  | { kind: 'text'; text: string }
  | { kind: Flaw | 'prose' | 'cut_off' | 'thinking_first' }
  | { kind: 'stop'; reason: string; category?: string | null }
  | { kind: 'usage'; usage: Partial<Usage> }
  | { kind: 'html_200' | 'drop' | 'hang' }
  | { kind: 'delay'; ms: number }
  | ModelError
  | GateBehaviour;

export function realisticBehaviour(random: Random): ModelBehaviour | undefined {
  const failure = passingFailure(random, 529);
  if (failure || !random.oneIn(20)) return failure;
  return {
    kind: random.pick([
      'prose',
      'cut_off',
      'unlisted_category',
      'too_long',
      'invented_placeholder',
    ]),
  };
}
