import { isDeepStrictEqual } from 'node:util';
import { v7 as newId } from 'uuid';
import type { Session } from '../access/index.ts';
import { type FieldFault, closedValuesOf, signedStep } from '../clients/index.ts';
import { type Ledger, type Run, type Verdict, modelValueOf } from '../ledger/index.ts';
import { type Clock, type Database, inTransaction } from '../support/index.ts';

// The only code that records a decision. Only the pages may import it, and only their database
// role can run it.

export interface Decision {
  session: Session;
  step: string;
  /** What the person signs, or null to reject the answer. */
  values: Record<string, unknown> | null;
  reason: string;
}

export type Decided =
  | { outcome: 'recorded'; verdict: Verdict }
  | { outcome: 'already_decided' | 'reason_needed' }
  | { outcome: 'invalid'; faults: FieldFault[] };

interface DecideParts {
  database: Database;
  ledger: Ledger;
  clock: Clock;
}

export async function decide(parts: DecideParts, run: Run, decision: Decision): Promise<Decided> {
  const { database, ledger, clock } = parts;
  const { session, values, reason } = decision;
  const signOff = run.signOffs.get(decision.step);
  if (signOff?.verdict !== null || run.record.state !== 'open')
    return { outcome: 'already_decided' };

  const step = signedStep(run.version, { of: signOff.answerStep });
  const checked = values && step.output.check(values);
  if (checked?.ok === false) return { outcome: 'invalid', faults: checked.faults };
  const value = checked?.values ?? null;
  const isUnchanged = isDeepStrictEqual(value, modelValueOf(run, step));
  const verdict = value === null ? 'rejected' : isUnchanged ? 'approved' : 'changed';
  if (verdict !== 'approved' && !reason) return { outcome: 'reason_needed' };

  const id = newId();
  const landed = await inTransaction(database, async (transaction) => {
    const changed = await ledger.commitIn(transaction, run, {
      content: [[`decision:${id}`, { value, reason }]],
      signOff: { ...signOff, decisionId: id, verdict },
      event: 'run.decided',
    });
    if (!changed) return false;
    const closedValues = value && closedValuesOf(step.output.list, value);
    await transaction.query(
      `with decision as (insert into decisions values ($1, $2, $3, $4, $5, $6, $7))
       update sign_offs set decision_id = $1 where id = $2`,
      [id, signOff.id, session.personId, session.idHash, verdict, closedValues, clock()],
    );
    return true;
  });
  return landed
    ? { outcome: 'recorded', verdict }
    : decide(parts, await ledger.reload(run), decision);
}
