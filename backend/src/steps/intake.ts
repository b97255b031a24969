import { type Client, findProcess } from '../clients/index.ts';
import {
  type Mode,
  type NewContent,
  type Run,
  businessKeyOf,
  hashBusinessKey,
  inputOf,
  searchTermsOf,
} from '../ledger/index.ts';
import { type JsonObject, RelayError, canonicalJson, keyedHash } from '../support/index.ts';
import type { Engine } from './engine.ts';
import { type IntakeItem, type ReadInput, readInput } from './read-input.ts';
import { type Outcome, envelopeOf, isByReference } from './step-call.ts';

export interface RunItem extends Outcome<'work' | 'done' | 'set_aside'> {
  key?: string;
  input?: JsonObject;
}

export interface IntakeCall {
  client: Client;
  process: string;
  mode: Mode;
  execution: string | null;
}

/** Gives the function that takes in each item that a node sends. */
export async function openIntake(engine: Engine, call: IntakeCall) {
  const { version, accept } = await openRuns(engine, call);
  if (call.client.policy.privileged) {
    throw new RelayError(
      'privileged_inline',
      `${call.client.policy.name}’s documents are privileged, and n8n stores whatever passes through it.`,
      'Nothing was accepted. Have Relay Intake take new documents from the source, and delete this execution.',
    );
  }
  return async (item: IntakeItem) => accept(await readInput(version, item));
}

/** Finds the version that new runs get, and gives the function that starts or finds each run. */
export async function openRuns({ directory, ledger }: Engine, call: IntakeCall) {
  const { client, mode, execution } = call;
  const process = findProcess(client, call.process);
  const versionId = process.versionIds[mode];
  if (versionId === null) {
    const message = `${process.name} has no ${mode === 'live' ? 'live ' : ''}version.`;
    throw new RelayError('no_live_version', message, 'Apply it with relay apply.');
  }
  const version = await directory.version(versionId);
  // Test keys are per version, so that trying the same item after a change shows the change.
  const keySpace = mode === 'live' ? mode : `test ${version.number}`;

  async function accept(read: ReadInput): Promise<RunItem> {
    const { key, input, identity, origin, dropped, original, monitoring, setAside } = read;
    const content: NewContent = [
      ['input', { key, input, ...(origin && { origin }), ...(dropped && { dropped }) }],
    ];
    if (original) content.push(['original', original]);
    if (monitoring) content.push(['monitoring', monitoring]);
    // A field that a later version adds, and this item leaves blank, is no difference.
    const given = Object.fromEntries(
      Object.entries(identity).filter(([, value]) => value !== null),
    );
    const inputHash = keyedHash(client.keys.identity, 'input', canonicalJson(given));
    const run = await ledger.accept({
      client,
      version,
      processId: process.id,
      mode,
      keyHash: hashBusinessKey(client, process.name, keySpace, key),
      inputHash,
      searchTerms: searchTermsOf(client, version, { key, input, mode }),
      execution,
      setAside,
      content,
    });
    if (run.record.inputHash === inputHash) return runItemOf(run);
    throw new RelayError(
      'key_conflict',
      `Run ${run.record.id} already has this key, with different input.`,
      'Nothing was changed. If this is a new item, give it a key of its own.',
    );
  }

  return { processId: process.id, version, accept };
}

const OUTCOMES = { open: 'work', completed: 'done', set_aside: 'set_aside' } as const;

/** What Relay Intake and Relay Trigger both put on the canvas. */
export function runItemOf(run: Run): RunItem {
  return {
    outcome: OUTCOMES[run.record.state],
    relay: envelopeOf(run),
    key: businessKeyOf(run),
    input: isByReference(run) ? undefined : inputOf(run),
    reason: run.record.reason ?? undefined,
  };
}
