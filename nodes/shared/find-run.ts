import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { z } from 'zod/v3';

import { ambiguousRun, traceAncestry } from './ancestry';
import { envelopeOf, type Envelope } from './envelope';
import { isSet, readParameter } from './parameters';
import { ProblemError } from './problem';

const RUN_ID = { name: 'options.runId', label: 'Run ID', schema: z.string().min(1) };
const CLAIM_TOKEN = { name: 'options.claimToken', label: 'Claim Token', schema: z.string().min(1) };

const refusedAtIntake = z.object({ accepted: z.literal(false) });

export interface RunFinder {
  run: (item: INodeExecutionData, index: number) => string;
  claimToken: (item: INodeExecutionData, index: number, run: string) => string;
}

/** Looks at the node's options, then at the item's envelope, then at its ancestors. */
export function runFinder(
  context: IExecuteFunctions,
  { process, step }: { process: string; step: string },
): RunFinder {
  // Most items carry their envelope, so the workflow is examined only when one does not.
  let ancestry: ReturnType<typeof traceAncestry> | undefined;

  function find(
    item: INodeExecutionData,
    index: number,
    pick: (envelope: Envelope) => string | undefined,
  ): string | undefined {
    const own = envelopeOf(item);
    const carried = own && pick(own);
    if (carried !== undefined) return carried;

    ancestry ??= traceAncestry(context);
    const [found, another] = new Set(ancestry(index).flatMap((envelope) => pick(envelope) ?? []));
    if (another !== undefined) throw ambiguousRun();
    return found;
  }

  return {
    run(item, index) {
      if (isSet(context, RUN_ID)) return readParameter(context, RUN_ID, index);
      if (refusedAtIntake.safeParse(item.json.relay).success) {
        throw new ProblemError({
          code: 'not_accepted',
          message: 'Relay Intake did not accept this item, so it has no run.',
          suggestion: 'Connect steps to the Work output of Relay Intake, not to Set aside.',
        });
      }
      const run = find(item, index, (found) => (found.process === process ? found.run : undefined));
      if (run !== undefined) return run;
      throw new ProblemError({
        code: 'run_missing',
        message: `This item belongs to no run of the process "${process}".`,
        suggestion:
          'Put Relay Intake or Relay Trigger for that process before this node, or set the option "Run ID".',
      });
    },

    claimToken(item, index, run) {
      if (isSet(context, CLAIM_TOKEN)) return readParameter(context, CLAIM_TOKEN, index);
      const token = find(item, index, (found) =>
        found.run === run && found.step === step ? found.claim?.token : undefined,
      );
      if (token !== undefined) return token;
      throw new ProblemError({
        code: 'claim_missing',
        message: `This item holds no claim on the step "${step}".`,
        suggestion:
          'Confirm only items that left a Claim of the same step by Go, or set the option "Claim Token".',
      });
    },
  };
}
