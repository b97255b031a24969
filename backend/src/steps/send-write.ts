import type { HttpTarget } from '../clients/index.ts';
import {
  type ExternalWrite,
  type Run,
  isSafeToSend,
  searchFor,
  statusOf,
  termsOf,
} from '../ledger/index.ts';
import { HOUR, SECOND, after } from '../support/index.ts';
import { NOT_SENT, type Sent } from '../writes/index.ts';
import { afterAttempt, withLookPlanned } from './after-attempt.ts';
import { LEASE_MARGIN, WORKING, type Working, drive } from './drive.ts';
import type { Engine } from './engine.ts';
import { lookForWrite } from './look-for-write.ts';
import { screenMessage } from './screen-message.ts';
import { type StepCall, openStep } from './step-call.ts';
import { targetOf, writeIntent } from './write-intent.ts';
import { type WriteOutcome, writeOutcome } from './write-outcome.ts';

/** Writes to an HTTP target: commits the intent, sends, and commits the result. */
export async function sendWrite(engine: Engine, call: StepCall): Promise<WriteOutcome | Working> {
  const { ledger, clock, stopping } = engine;
  const { run: opened, step } = await openStep(engine, call, 'write');
  const target = targetOf(opened, step, 'http');
  const caller = { finishedIt: false };

  async function intentFor(start: Run) {
    const { allow } = await screenMessage(engine, start, step, call);
    return (run: Run, now: Date) =>
      stopping.aborted
        ? undefined
        : allow(run, writeIntent(run, step, call, leaseFor(target, now), now), now);
  }

  async function show(start: Run): Promise<Run> {
    const { run, change } = await ledger.update(start, await intentFor(start));
    caller.finishedIt = change !== undefined;
    return run;
  }

  async function sendOrLook(start: Run): Promise<Run> {
    const last = start.writes.get(step.name);
    const search = last && !isSafeToSend(start, last, clock()) && searchFor(start, last);
    if (!search) return engine.connectionTo(start.client, target).whenFree(() => send(start));
    const { run, isAdopted } = await lookForWrite(engine, start, last, search);
    caller.finishedIt = isAdopted;
    return run;
  }

  async function send(start: Run): Promise<Run> {
    const connection = engine.connectionTo(start.client, target);
    // Before the intent, so that nothing that goes wrong with a token can leave a write in doubt.
    const login = await connection.login();
    const holder = await ledger.presence.holder();
    const intend = await intentFor(start);
    let intended: ExternalWrite | undefined;

    function begin(run: Run, now: Date) {
      const intent = intend(run, now);
      if (!intent?.body) return intent;
      const write = (intended = inFlight(intent.write, holder, deadlineFor(target, now)));
      if (login.kind === 'login') return { ...intent, write };
      const ended = afterAttempt(run, write, { attempt: write.attempt, holder, sent: login }, now);
      return { ...intent, write: ended ?? write };
    }

    async function record(run: Run, { key, attempt }: ExternalWrite, sent: Sent): Promise<Run> {
      const recorded = await ledger.update(run, (latest, now) => {
        const current = latest.writes.get(step.name);
        if (current?.key !== key) return undefined;
        const write = afterAttempt(latest, current, { attempt, holder, sent }, now);
        return write && { write };
      });
      caller.finishedIt = recorded.change?.write.state === 'written';
      return recorded.run;
    }

    const { run, change } = await ledger.update(start, begin).catch(async (error: unknown) => {
      // The intent may have committed all the same, and only this backend knows that nothing was sent.
      if (intended) await record(await ledger.reloadPatiently(start), intended, NOT_SENT);
      throw error;
    });
    if (!change?.body || login.kind !== 'login') return run;

    const { write, body } = change;
    // Leaves the request its whole timeout before the deadline.
    const startBy = after(write.dueAt ?? write.startedAt, -target.timeout_seconds * SECOND);
    const mayStart = () => clock() < startBy && ledger.presence.holds(holder);
    const delivery = { reference: write.key, body, login: login.headers, mayStart };
    return record(run, write, await connection.send(delivery));
  }

  const run = await drive(engine, opened, step, opened.record.mode === 'test' ? show : sendOrLook);
  const now = clock();
  const { state } = statusOf(run, step, now);
  if (state === 'ready' || state === 'running') return WORKING;
  return writeOutcome(run, step, caller.finishedIt, now);
}

function deadlineFor({ timeout_seconds }: HttpTarget, now: Date): Date {
  return after(now, timeout_seconds * SECOND + LEASE_MARGIN);
}

function leaseFor(target: HttpTarget, now: Date) {
  const { once } = target;
  const dueAt = deadlineFor(target, now);
  // A resend must end, not just start, while the target still knows the key.
  const resendUntil =
    once.by === 'idempotency_key' ? after(now, once.lifetime_hours * HOUR - (+dueAt - +now)) : null;
  const terms = termsOf(target);
  return { state: 'sending', dueAt, resendUntil, terms, claimantHash: null } as const;
}

function inFlight(write: ExternalWrite, holder: string, deadline: Date): ExternalWrite {
  const unreported = [...write.unreported, { attempt: write.attempt, holder, deadline }];
  return withLookPlanned({ ...write, unreported });
}
