import { passingFailure, type ErrorBehaviour, type GateBehaviour } from '../support/faults.ts';
import type { Random } from '../support/random.ts';

/** `error` and `redirect` commit nothing. The rest commit first. */
export type RecordBehaviour =
  | ErrorBehaviour
  | { kind: 'redirect' | 'commit_then_drop' | 'commit_then_hang' }
  | { kind: 'commit_then_error'; status?: number }
  | GateBehaviour;

export function realisticBehaviour(random: Random): RecordBehaviour | undefined {
  return (
    passingFailure(random, 503) ?? (random.oneIn(25) ? { kind: 'commit_then_hang' } : undefined)
  );
}
