import type { ExternalWrite, Run } from '../ledger/index.ts';
import { RelayError, SECOND, after, keyedHash } from '../support/index.ts';
import { asTargetId } from '../writes/index.ts';
import type { Engine } from './engine.ts';
import { screenMessage } from './screen-message.ts';
import { type StepCall, envelopeOf, openStep } from './step-call.ts';
import { asWritten, bodyOf, targetOf, writeIntent } from './write-intent.ts';
import { type WriteOutcome, writeOutcome } from './write-outcome.ts';

/** The same for every claim of a write, so that a late Confirm is always recognised. */
function tokenFor(run: Run, write: ExternalWrite): string {
  return keyedHash(run.client.keys.identity, 'claim', write.key);
}

/** Hands a write's body to one caller, for a node on the canvas to deliver. */
export async function claimWrite(
  engine: Engine,
  call: StepCall,
  claimant: string,
): Promise<WriteOutcome> {
  const { run: opened, step } = await openStep(engine, call, 'write');
  const target = targetOf(opened, step, 'canvas');
  const claimantHash = keyedHash(call.client.keys.identity, 'claimant', claimant);
  const { allow, isSuppressed } = await screenMessage(engine, opened, step, call);
  const { run } = await engine.ledger.update(opened, (latest, now) => {
    const dueAt = after(now, target.confirm_within_seconds * SECOND);
    const lease = {
      state: 'claimed',
      dueAt,
      resendUntil: null,
      terms: null,
      claimantHash,
    } as const;
    return allow(latest, writeIntent(latest, step, call, lease, now), now);
  });

  const now = engine.clock();
  const write = run.writes.get(step.name);
  const isHolder = write?.state === 'claimed' && write.claimantHash === claimantHash;
  if (isHolder && !isSuppressed && write.dueAt && now < write.dueAt) {
    const built = bodyOf(run, step);
    const claim = {
      token: tokenFor(run, write),
      key: write.key,
      deadline: write.dueAt.toISOString(),
    };
    if (built.ok) return { outcome: 'go', relay: envelopeOf(run), body: built.body, claim };
  }
  const outcome = writeOutcome(run, step, false, now);
  return write?.state === 'shown' ? { ...outcome, outcome: 'skipped' } : outcome;
}

export async function confirmWrite(
  engine: Engine,
  call: StepCall,
  { token, targetId }: { token: string; targetId?: string },
): Promise<WriteOutcome> {
  const { run: opened, step } = await openStep(engine, call, 'write');
  const { run, change } = await engine.ledger.update(opened, (latest, now) => {
    const write = latest.writes.get(step.name);
    if (!write || token !== tokenFor(latest, write)) {
      throw new RelayError(
        'bad_claim',
        `This item does not carry the claim for ${step.name}.`,
        'Wire Claim’s Go output through the node that writes, and then to Confirm.',
      );
    }
    if (write.state === 'written') return undefined;
    return { write: asWritten(write, asTargetId(targetId), now) };
  });
  return writeOutcome(run, step, change !== undefined, engine.clock());
}
