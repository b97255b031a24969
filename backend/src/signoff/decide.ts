import { isDeepStrictEqual } from 'node:util';
import { v7 as newId } from 'uuid';
import type { Session } from '../access/index.ts';
import type { Audit } from '../audit/index.ts';
import { type FieldFault, closedValuesOf, scoreOf, signedStep } from '../clients/index.ts';
import { type Change, type Ledger, type Run, type Verdict, modelValueOf } from '../ledger/index.ts';
import {
  type Clock,
  type Database,
  asRecordset,
  canonicalJson,
  inTransaction,
  keyedHash,
} from '../support/index.ts';
import { decisionsOn, reviewStamp } from './decisions.ts';
import { decidedEarlier, isContest, roundsUpTo } from './rounds.ts';

// The only code that records a decision. Only the pages may import it, and only their database
// role can run it.

export interface Decision {
  session: Session;
  step: string;
  /** The `reviewStamp` of what the person was shown. */
  seen: string;
  /** What the person signs, or null to reject the answer. */
  values: Record<string, unknown> | null;
  reason: string;
  reviewMs: number;
}

export type Decided =
  | { outcome: 'recorded'; verdict: Verdict; isFinal: boolean }
  | { outcome: 'already_decided' | 'stale' | 'needs_another_person' | 'reason_needed' }
  | { outcome: 'outcome_needed' | 'contest_unanswered' }
  | { outcome: 'invalid'; faults: FieldFault[] };

interface DecideParts {
  database: Database;
  ledger: Ledger;
  audit: Audit;
  clock: Clock;
}

export async function decide(parts: DecideParts, run: Run, decision: Decision): Promise<Decided> {
  const { database, ledger, audit, clock } = parts;
  const { session, values, reason, reviewMs } = decision;
  const signOff = run.signOffs.get(decision.step);
  if (signOff?.verdict !== null || run.record.state !== 'open')
    return { outcome: 'already_decided' };
  const earlier = await decisionsOn(database, run, signOff);
  const last = earlier.at(-1);
  if (decision.seen !== reviewStamp(run, earlier)) return { outcome: 'stale' };
  const rounds = await roundsUpTo(database, run, signOff);
  if (last?.personId === session.personId || decidedEarlier(rounds, session.personId))
    return { outcome: 'needs_another_person' };
  // Discarding the answer would leave the contested outcome standing in its targets, unanswered.
  if (isContest(signOff) && !values) return { outcome: 'outcome_needed' };

  const step = signedStep(run.version, { of: signOff.answerStep });
  const checked = values && step.signed.check(values);
  if (checked?.ok === false) return { outcome: 'invalid', faults: checked.faults };
  const value = checked?.values ?? null;
  const modelValue = modelValueOf(run, step) ?? {};
  const keepsTheAnswer = step.output.list.every(({ name }) =>
    isDeepStrictEqual(value?.[name], modelValue[name]),
  );
  const keepsWhatWasShown = last ? isDeepStrictEqual(value, last.content?.value) : keepsTheAnswer;
  // A note on a privileged document is apt to quote it, so nobody is made to write one.
  if (!reason && !run.client.policy.privileged) {
    if (isContest(signOff)) return { outcome: 'contest_unanswered' };
    if (!keepsWhatWasShown) return { outcome: 'reason_needed' };
  }

  const verdict = !value ? 'rejected' : keepsTheAnswer ? 'approved' : 'changed';
  // Two people must sign the same value, so a change by the second goes back to another.
  const isFinal = !value || signOff.people === 1 || (last !== undefined && keepsWhatWasShown);
  const row = {
    id: newId(),
    signOffId: signOff.id,
    position: earlier.length + 1,
    personId: session.personId,
    sessionHash: session.idHash,
    verdict,
    closedValues: value && {
      ...closedValuesOf(step.signed.list, value),
      score: scoreOf(step.criteria, value),
    },
    valueHash: keyedHash(run.client.keys.identity, 'signed', signOff.id, canonicalJson(value)),
    reviewMs,
    decidedAt: clock(),
  } as const;
  const change: Change = {
    content: [[`decision:${row.id}`, { value, reason }]],
    ...(isFinal && { signOff: { ...signOff, decisionId: row.id, verdict }, event: 'run.decided' }),
  };

  const landed = await inTransaction(database, async (transaction) => {
    if ((await ledger.commitIn(transaction, [{ run, change }])).size === 0) return false;
    await transaction.query(
      'insert into decisions select * from json_populate_recordset(null::decisions, $1)',
      [asRecordset([row])],
    );
    if (isFinal) {
      await transaction.query('update sign_offs set decision_id = $1 where id = $2', [
        row.id,
        signOff.id,
      ]);
    }
    await audit.recordIn(transaction, {
      clientId: run.client.id,
      personId: session.personId,
      action: 'sign_off.decided',
      runId: run.record.id,
      details: { decision: row.id, verdict, valueHash: row.valueHash },
    });
    return true;
  });
  if (landed) return { outcome: 'recorded', verdict, isFinal };
  return decide(parts, await ledger.reload(run), decision);
}
