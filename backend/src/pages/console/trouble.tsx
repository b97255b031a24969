import { type Run, originOf, progressOf } from '../../ledger/index.ts';
import { canClose, unknownWritesOf } from '../../operations/index.ts';
import { WRITE_UNKNOWN } from '../../steps/index.ts';
import { type Problem, problem } from '../../support/index.ts';
import { useViewing } from '../kit/viewing.ts';
import { to } from '../paths.ts';

/** Why a run needs attention, and what to do about it. */
export function troubleWith(run: Run, now: Date): Problem | undefined {
  const { attention, reason } = run.record;
  if (!attention) return undefined;
  if (attention === 'write_unknown') {
    const reason = unknownWritesOf(run, now)[0]?.reason;
    return reason?.code === 'search_unfit' ? reason : WRITE_UNKNOWN;
  }
  const progress = [...progressOf({ ...run, stopped: false }, now)];
  const [name = ''] =
    progress.find(([, { state }]) => state === 'failed') ??
    progress.find(([, { state }]) => state === 'ready' || state === 'retrying') ??
    [];
  const stalled = problem(
    'stalled',
    `No node has asked for “${run.version.steps.get(name)?.title ?? name}”.`,
    'Check that the canvas has that step, and a published Relay Trigger that leads to it.',
  );
  return reason ?? (run.answers.get(name) ?? run.writes.get(name))?.reason ?? stalled;
}

export function Remedies({ run }: { run: Run }) {
  const { id, attention } = run.record;
  return (
    <div class="actions">
      {attention === 'unreadable' && !originOf(run)?.isBorrowed && (
        <a class="button" href={to(`/runs/${id}/original`)}>
          Download
        </a>
      )}
      {attention !== 'unreadable' && attention !== 'write_unknown' && (
        <a class="button" href={to('/replay', { run: id })}>
          Replay…
        </a>
      )}
      {attention === 'write_unknown' && (
        <a class="button" href={to(`/runs/${id}/settle`)}>
          Settle…
        </a>
      )}
      {canClose(run, useViewing().now) && (
        <a class="button" href={to(`/runs/${id}/close`)}>
          Close…
        </a>
      )}
    </div>
  );
}
