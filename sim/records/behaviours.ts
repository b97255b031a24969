import { passingFailure, type ErrorBehaviour, type GateBehaviour } from '../support/faults.ts';
import type { Random } from '../support/random.ts';

/**
 * `error`, `redirect` and `drop` commit nothing. `drop_then_commit` commits once `until` has come,
 * as a target does behind a gateway that gave up. The rest commit first.
 */
export type RecordBehaviour =
  | ErrorBehaviour
  | { kind: 'redirect' | 'drop' | 'commit_then_drop' | 'commit_then_hang' }
  | { kind: 'commit_then_error'; status?: number }
  | { kind: 'drop_then_commit'; until: Promise<unknown> }
  | GateBehaviour;

export function realisticBehaviour(random: Random): RecordBehaviour | undefined {
  return (
    passingFailure(random, 503) ?? (random.oneIn(25) ? { kind: 'commit_then_hang' } : undefined)
  );
}
