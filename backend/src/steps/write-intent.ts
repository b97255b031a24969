import type { Target, WriteStep } from '../clients/index.ts';
import {
  type ExternalWrite,
  type NewContent,
  type Run,
  generationOf,
  isSafeToSend,
  mayHaveLanded,
  readValue,
  statusOf,
} from '../ledger/index.ts';
import { type JsonObject, RelayError, canonicalJson, keyedHash } from '../support/index.ts';
import { type Built, buildBody } from '../writes/index.ts';
import { removedFromPolicy } from './engine.ts';
import { type StepCall, fieldsToStore } from './step-call.ts';

export function targetOf<Kind extends Target['kind']>(run: Run, step: WriteStep, kind: Kind) {
  const target = run.client.policy.targets[step.target];
  if (!target) throw removedFromPolicy('target', step.target);
  if (target.kind === 'canvas' && run.client.policy.privileged) {
    const message = 'A privileged body is never handed to n8n.';
    throw new RelayError('privileged_claim', message, 'Make the target one of kind http.');
  }
  if (isKind(target, kind)) return target;
  const operation = target.kind === 'http' ? 'Send' : 'Claim, then Confirm';
  const message = `The target ${step.target} is of kind ${target.kind}.`;
  throw new RelayError('wrong_operation', message, `Set the node’s operation to ${operation}.`);
}

function isKind<Kind>(target: Target, kind: Kind): target is Extract<Target, { kind: Kind }> {
  return target.kind === kind;
}

export function bodyOf(run: Run, step: WriteStep): Built {
  return buildBody(step, (reference) => readValue(run, step, reference));
}

/** From the business key and not the run's id or version, so that no retry or replay changes it. */
function writeKey({ client, record }: Run, step: WriteStep, generation: number): string {
  return keyedHash(client.keys.identity, 'write', record.keyHash, step.name, String(generation));
}

type Lease = Pick<ExternalWrite, 'state' | 'dueAt' | 'resendUntil' | 'terms' | 'claimantHash'>;

export interface WriteIntent {
  content: NewContent;
  write: ExternalWrite;
  /** Present when the caller now holds the lease, and is to deliver this. */
  body?: JsonObject;
}

/** The change that starts a write, for Send and Claim alike. Undefined when it may not start. */
export function writeIntent(
  run: Run,
  step: WriteStep,
  call: StepCall,
  lease: Lease,
  now: Date,
): WriteIntent | undefined {
  if (statusOf(run, step, now).state !== 'ready') return undefined;
  const content = fieldsToStore(run, step, call);
  const built = bodyOf({ ...run, content: run.content.with(content) }, step);
  const last = run.writes.get(step.name);
  const generation = generationOf(run, step.name);
  if (last && !isSafeToSend(run, last, now)) return undefined;
  const inDoubt = last !== undefined && mayHaveLanded(last);
  const write: ExternalWrite = {
    ...lease,
    key: writeKey(run, step, generation),
    step: step.name,
    generation,
    target: step.target,
    execution: call.execution,
    announce: step.announce,
    attempt: (last?.attempt ?? 0) + 1,
    inDoubt,
    // The key's lifetime runs from the first attempt that the target may have seen.
    resendUntil: inDoubt ? last.resendUntil : lease.resendUntil,
    terms: inDoubt ? last.terms : lease.terms,
    unreported: last?.unreported ?? [],
    endedAt: last?.endedAt ?? null,
    lookAt: null,
    bodyHash: keyedHash(
      run.client.keys.identity,
      'body',
      built.ok ? canonicalJson(built.body) : '',
    ),
    targetId: null,
    reason: null,
    startedAt: last?.startedAt ?? now,
    finishedAt: null,
  };

  const ended = { ...write, dueAt: null, finishedAt: now };
  if (!built.ok) return { content, write: { ...ended, state: 'refused', reason: built.reason } };
  if (run.record.mode === 'test') return { content, write: { ...ended, state: 'shown' } };
  return { content, write, body: built.body };
}

/** Whoever learns that a write happened records it, however late. It is a fact about the target. */
export function asWritten(write: ExternalWrite, targetId: string | null, now: Date): ExternalWrite {
  const nothingPending = { reason: null, dueAt: null, lookAt: null, unreported: [] };
  return { ...write, ...nothingPending, state: 'written', targetId, finishedAt: now };
}
