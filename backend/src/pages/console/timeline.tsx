import type { ComponentChildren } from 'preact';
import { auditEntriesOf } from '../../audit/index.ts';
import { labelFor, signedStep } from '../../clients/index.ts';
import { promptTokensOf, tokensSchema } from '../../cost/index.ts';
import {
  type AiCall,
  type ExternalWrite,
  type Run,
  callsOf,
  eventsOf,
  modelValueOf,
  writesOf,
} from '../../ledger/index.ts';
import { type Round, isContest, roundsOf } from '../../signoff/index.ts';
import type { Queryable } from '../../support/index.ts';
import { counted } from '../kit/table.tsx';
import { duration } from '../kit/time.tsx';
import { Values } from '../kit/values.tsx';
import { DecisionDetails, VERDICTS } from '../review/decision-record.tsx';
import { withQuotes } from '../review/passages.ts';
import { Representations } from '../rights/earlier-rounds.tsx';

export interface Happening {
  at: Date;
  what: string;
  /** Facts from the ledger, which anyone who sees the run may see. */
  notes?: (string | false | null | undefined)[];
  content?: ComponentChildren;
  execution?: string | null;
}

const CALLS: Record<AiCall['outcome'], string> = {
  started: 'the model was asked, and no reply is recorded',
  answered: 'the model answered',
  invalid: 'the model’s answer could not be used',
  failed: 'the model provider failed',
  lost: 'the model’s reply was lost',
  superseded: 'a late answer was discarded',
};

const WRITES: Record<ExternalWrite['state'], string> = {
  sending: 'sent to',
  claimed: 'handed to n8n for',
  retrying: 'to be tried again at',
  written: 'written to',
  shown: 'shown, and not sent to',
  refused: 'not written to',
  suppressed: 'skipped, and not sent to',
  unknown: 'may have been written to',
};

const EVENTS = {
  'run.decided': 'a decision',
  'run.replayed': 'a replay',
  'run.stalled': 'a pause',
};

const ACTIONS = new Map([
  ['run.replayed', 'replayed the run'],
  ['run.closed', 'closed the run'],
  ['run.erased', 'erased the run’s content'],
  ['record.exported', 'exported the record of the decision'],
  ['subject.exported', 'exported the run for a subject access request'],
  ['write.found', 'said that the write had happened'],
  ['write.reissued', 'said that the write had not happened, and had it sent again'],
  ['sign_off.extended', 'gave the sign-off more time'],
  ['original.downloaded', 'downloaded the original'],
]);

export function dollars(cost: string): string {
  return `$${Number(cost).toLocaleString('en-GB', { minimumFractionDigits: 2, maximumFractionDigits: 5 })}`;
}

/** Everything recorded about a run, in the order in which it happened. */
export async function timelineOf(database: Queryable, run: Run) {
  const [calls, events, entries, rounds, writes] = await Promise.all([
    callsOf(database, run),
    eventsOf(database, run),
    auditEntriesOf(database, run.record.id),
    roundsOf(database, run),
    writesOf(database, run),
  ]);
  const { createdAt, closedAt, deliveries, execution, state, reason } = run.record;
  const happenings: Happening[] = [
    {
      at: createdAt,
      what: 'Arrived',
      notes: [deliveries > 1 && `Delivered ${deliveries} times`],
      execution,
    },
    ...calls.map((call) => calling(run, call)),
    ...rounds.flatMap((round) => signing(run, round)),
    ...writes.map((write) => writing(run, write)),
    ...entries.flatMap(({ at, action, name }) => {
      const did = ACTIONS.get(action);
      return did ? { at, what: `${name ?? 'The command line'} ${did}` } : [];
    }),
    ...events.map(({ type, createdAt: at, deliveredAt }) => ({
      at: deliveredAt ?? at,
      what: `${deliveredAt ? 'Sent' : 'Waiting to be sent'} back to n8n after ${EVENTS[type]}`,
    })),
    ...(closedAt ? [{ at: closedAt, what: labelFor(state), notes: [reason?.message] }] : []),
  ];
  const viewers = entries.flatMap(
    ({ action, name }) => (action === 'content.viewed' && name) || [],
  );
  return {
    happenings: happenings.sort((a, b) => +a.at - +b.at),
    calls,
    viewers: [...new Set(viewers)],
  };
}

const titleOf = (run: Run, step: string) => run.version.steps.get(step)?.title ?? step;

function calling(run: Run, call: AiCall): Happening {
  const step = run.version.steps.get(call.step);
  const value = call.outcome === 'answered' && step?.kind === 'ai' && modelValueOf(run, step);
  const tokens = tokensSchema.safeParse(call).data;
  return {
    at: call.finishedAt ?? call.startedAt,
    what: `${titleOf(run, call.step)}: ${CALLS[call.outcome]}`,
    notes: [
      call.reason && labelFor(call.reason),
      call.model,
      `prompt ${call.promptVersion}`,
      tokens && `${counted(promptTokensOf(tokens), 'token')} in, ${tokens.outputTokens} out`,
      call.costUsd ? dollars(call.costUsd) : 'cost unknown',
      call.finishedAt && duration(+call.finishedAt - +call.startedAt),
    ],
    content: value && <Values fields={step.output.list} values={withQuotes(run, value)} />,
    execution: call.execution,
  };
}

function signing(run: Run, signOff: Round): Happening[] {
  const step = signedStep(run.version, { of: signOff.answerStep });
  const asked = isContest(signOff)
    ? `${signOff.recordedBy ?? 'someone'} recorded a contest`
    : 'a person was asked';
  return [
    {
      at: signOff.requestedAt,
      what: `${titleOf(run, signOff.step)}: ${asked}`,
      content: <Representations round={signOff} />,
      notes: [run.answers.get(step.name)?.reason?.message],
      execution: signOff.execution,
    },
    ...signOff.decisions.map((decision) => ({
      at: decision.decidedAt,
      what: `${decision.name} ${VERDICTS[decision.verdict]}`,
      notes: [`Reviewed for ${duration(decision.reviewMs)}`],
      content: <DecisionDetails run={run} step={step} decision={decision} />,
    })),
  ];
}

function writing(run: Run, write: ExternalWrite): Happening {
  const target = run.client.policy.targets[write.target]?.label ?? labelFor(write.target);
  return {
    at: write.finishedAt ?? write.startedAt,
    what: `${titleOf(run, write.step)}: ${WRITES[write.state]} ${target}`,
    notes: [
      write.targetId && `Record ${write.targetId}`,
      write.attempt > 1 && counted(write.attempt, 'attempt'),
      write.reason?.message,
    ],
    execution: write.execution,
  };
}
