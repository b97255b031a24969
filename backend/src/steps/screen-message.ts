import { type WriteStep, addressFieldOf, textsAt } from '../clients/index.ts';
import { type Run, statusOf } from '../ledger/index.ts';
import { type JsonObject, problem } from '../support/index.ts';
import type { Engine } from './engine.ts';
import { type StepCall, fieldsToStore } from './step-call.ts';
import { type WriteIntent, bodyOf } from './write-intent.ts';

const SUPPRESSED = problem(
  'suppressed',
  'The address is on the client’s suppression list.',
  'Nothing was sent. If this person must be told, reach them in another way.',
);

export interface Screening {
  isSuppressed: boolean;
  /** What may be committed instead of an intent, given the run that it was worked out from. */
  allow: (latest: Run, intent: WriteIntent | undefined, now: Date) => WriteIntent | undefined;
}

/** Looks a message's recipients up in the suppression list. Call it just before each intent. */
export async function screenMessage(
  { directory, clock }: Engine,
  run: Run,
  step: WriteStep,
  call: StepCall,
): Promise<Screening> {
  const recipientsIn = ({ client }: Run, body: JsonObject | undefined) => {
    const field = addressFieldOf(client.policy, step);
    return body && field !== undefined ? textsAt(body, field) : [];
  };
  const isMessage = addressFieldOf(run.client.policy, step) !== undefined;
  const checked = isMessage ? recipientsIn(run, bodyToCome(run, step, call, clock())) : [];
  const found = await Promise.all(checked.map((each) => directory.isSuppressed(run.client, each)));
  const isSuppressed = found.includes(true);

  const allow: Screening['allow'] = (latest, intent, now) => {
    if (!intent) return undefined;
    // The run has moved since the look-up, to an address that nobody checked.
    if (recipientsIn(latest, intent.body).some((each) => !checked.includes(each))) return undefined;
    if (!isSuppressed) return intent;
    // An earlier attempt may have reached them. Only a resend could tell, so a person must look.
    const state = intent.write.inDoubt ? 'unknown' : 'suppressed';
    const write = { ...intent.write, reason: SUPPRESSED, dueAt: null, finishedAt: now };
    return { content: intent.content, write: { ...write, state } };
  };
  return { isSuppressed, allow };
}

function bodyToCome(run: Run, step: WriteStep, call: StepCall, now: Date): JsonObject | undefined {
  const { state } = statusOf(run, step, now);
  if (state !== 'ready' && state !== 'running') return undefined;
  const content = run.content.with(fieldsToStore(run, step, call));
  const built = bodyOf({ ...run, content }, step);
  return built.ok ? built.body : undefined;
}
