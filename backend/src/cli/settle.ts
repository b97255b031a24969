import { z } from 'zod';
import { searchRuns } from '../ledger/index.ts';
import { settleWrite, unknownWritesOf } from '../operations/index.ts';
import { RelayError } from '../support/index.ts';
import type { Given, Report } from './action.ts';
import { parseGiven } from './given.ts';
import { withRelay } from './installation.ts';

const options = {
  client: z.string(),
  key: z.string(),
  step: z.string().optional(),
  there: z.boolean().default(false),
  id: z.string().optional(),
  resend: z.boolean().default(false),
};

export function settle(given: Given): Promise<Report> {
  const { client: slug, key, step, there, id, resend } = parseGiven(given, options);
  if ((there && resend) || (id !== undefined && !there)) {
    const message = 'These options contradict each other.';
    throw new RelayError('bad_usage', message, 'Give --there, with or without --id, or --resend.');
  }
  return withRelay(async (relay) => {
    const client = await relay.directory.bySlug(slug);
    const found = await searchRuns(relay.database, [client], key);
    const runs = await Promise.all(found.map((each) => relay.ledger.load(client, each.id)));
    const unknown = runs
      .flatMap((run) => unknownWritesOf(run, relay.clock()).map((write) => ({ run, write })))
      .filter(({ write }) => step === undefined || write.step === step);
    const [first] = unknown;
    if (!first) {
      const message = 'No run with this key or id has such an unknown write.';
      throw new RelayError('nothing_to_settle', message, 'See the Needs attention page.');
    }

    const writes = unknown.map(({ run, write: { step, target, attempt, startedAt } }) => {
      return { run: run.record.id, step, target, attempt, startedAt: startedAt.toISOString() };
    });
    const lines = writes.map(
      (each) => `${each.run} ${each.step}, to ${each.target} at ${each.startedAt}`,
    );
    if (!there && !resend) {
      const text = [...lines, 'Look in the target, then add --there or --resend.'].join('\n');
      return { json: { settled: false, writes }, text };
    }
    if (unknown.length > 1) {
      const message = `${unknown.length} unknown writes match.`;
      throw new RelayError('bad_usage', message, 'Give the run’s id as the key, and --step.');
    }
    const { run, write } = first;
    const finding = { step: write.step, attempt: write.attempt, isThere: there, targetId: id };
    await settleWrite(relay, run, finding, null);
    const text = there ? 'The write is recorded as done.' : 'The write will be sent again.';
    return { json: { settled: true, writes }, text };
  });
}
