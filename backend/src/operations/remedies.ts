import type { Client } from '../clients/index.ts';
import { resendNow } from '../events/index.ts';
import { type Run, type SignOff, progressOf } from '../ledger/index.ts';
import { HOUR, RelayError, after, inTransaction, problem } from '../support/index.ts';
import type { OperationParts, Operator } from './parts.ts';

const HANDLED = problem(
  'handled_by_hand',
  'An operator closed this run to deal with it outside Relay.',
  'Relay will do nothing more for it.',
);

/** Not while anything is in doubt, under way or with a reviewer. */
export function canClose(run: Run, now: Date): boolean {
  const { attention } = run.record;
  if (attention === 'unreadable') return true;
  if (!attention || attention === 'write_unknown') return false;
  const isLive = [...progressOf(run, now).values()].some(
    ({ state }) => state === 'running' || state === 'waiting',
  );
  const isInDoubt = [...run.writes.values()].some(
    (write) => !write.finishedAt || write.state === 'unknown',
  );
  return !isLive && !isInDoubt;
}

/** Takes a run off the needs-attention list. Its remaining steps never happen. */
export function closeByHand(
  { database, audit, clock }: OperationParts,
  run: Run,
  personId: Operator,
) {
  const { id, revision } = run.record;
  return inTransaction(database, async (transaction) => {
    const closed =
      canClose(run, clock()) &&
      (await transaction.query(
        `update runs set state = 'set_aside', attention = null, due_at = null, closed_at = $3,
           reason = case attention when 'unreadable' then reason else $4 end, revision = revision + 1
         where id = $1 and revision = $2`,
        [id, revision, clock(), HANDLED],
      ));
    if (!closed || !closed.rowCount) {
      const message = 'This run cannot be closed as it now stands.';
      throw new RelayError(
        'run_not_closable',
        message,
        'Open the run to see what it is waiting for.',
      );
    }
    await audit.recordIn(transaction, {
      clientId: run.client.id,
      personId,
      action: 'run.closed',
      runId: id,
    });
  });
}

/** Starts an overdue sign-off's time again, so that its reviewers are reminded again. */
export function allowMoreTime(
  parts: OperationParts,
  run: Run,
  signOff: SignOff,
  personId: Operator,
) {
  const step = run.version.steps.get(signOff.step);
  const dueAt = after(parts.clock(), (step?.kind === 'signoff' ? step.due_hours : 0) * HOUR);
  return inTransaction(parts.database, async (transaction) => {
    await transaction.query(
      'update sign_offs set due_at = $2 where id = $1 and decision_id is null',
      [signOff.id, dueAt],
    );
    const happening = { clientId: run.client.id, personId, runId: run.record.id };
    await parts.audit.recordIn(transaction, { ...happening, action: 'sign_off.extended' });
  });
}

export function resendEvents(
  parts: OperationParts,
  client: Client,
  processId: number,
  personId: Operator,
) {
  return inTransaction(parts.database, async (transaction) => {
    await resendNow(transaction, processId, 'live', parts.clock());
    const happening = { clientId: client.id, personId, details: { processId } };
    await parts.audit.recordIn(transaction, { ...happening, action: 'events.resent' });
  });
}
