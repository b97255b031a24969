import { type AiStep, scoreOf, signedStep } from '../../clients/index.ts';
import { type Run, type SignOff, modelValueOf, originOf } from '../../ledger/index.ts';
import {
  type RecordedDecision,
  type Round,
  decidedEarlier,
  isContest,
  reviewStamp,
} from '../../signoff/index.ts';
import { Done } from '../kit/done.tsx';
import { ErrorSummary, type Errors, Form, TextArea } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { Badge } from '../kit/table.tsx';
import { Moment } from '../kit/time.tsx';
import { Values } from '../kit/values.tsx';
import { useViewing } from '../kit/viewing.ts';
import { to } from '../paths.ts';
import { EarlierRounds } from '../rights/earlier-rounds.tsx';
import type { Fields } from '../site.tsx';
import { AnswerControls, formFrom } from './answer-form.tsx';
import { DecisionCard, VERDICTS } from './decision-record.tsx';
import { Due } from './due.tsx';
import { withQuotes } from './passages.ts';
import { keptFilter } from './queue-filter.ts';
import { Source, WhatWasSentLink } from './source.tsx';

interface ReviewProps {
  run: Run;
  signOff: SignOff;
  decisions: RecordedDecision[];
  /** For a contest, how it came about. */
  rounds: Round[];
  started: string;
  query: Fields;
  /** What the reviewer sent, when it is shown again with its errors. */
  form?: Fields;
  errors?: Errors;
  /** They sent a decision, and it was not recorded. */
  isLate?: boolean;
}

const SHORTCUTS = { 'Ctrl+Enter': 'approve', r: 'write a reason', n: 'next item', q: 'queue' };

export function Review(props: ReviewProps) {
  const { run, signOff, decisions, query, errors = {}, isLate } = props;
  const step = signedStep(run.version, { of: signOff.answerStep });
  const last = decisions.at(-1);
  const isOpen = !signOff.verdict && run.record.state === 'open';
  const personId = useViewing().visitor?.session.personId;
  const isOwnContested = decidedEarlier(props.rounds, personId);
  const awaitsAnother = isOwnContested || last?.personId === personId;
  const kept = keptFilter(query);
  return (
    <Page title="Review" shortcuts={SHORTCUTS}>
      <Done what={isLate || props.form ? undefined : query.done} />
      <Heading
        title={<RunName run={run} />}
        context={
          <>
            {run.client.policy.name} · {run.version.steps.get(signOff.step)?.title}
            {isOpen && (
              <>
                {' '}
                · due <Due at={signOff.dueAt} />
              </>
            )}{' '}
            {run.record.mode === 'test' && <Badge tone="plain">Test run</Badge>}
          </>
        }
      >
        <a href={to('/review', kept)} aria-keyshortcuts="q">
          Queue
        </a>
        <a href={to(`/runs/${run.record.id}`)}>History</a>
        <WhatWasSentLink run={run} step={step} />
        <a href={to(`/review/${signOff.id}/next`, kept)} aria-keyshortcuts="n">
          Next item
        </a>
      </Heading>
      <ErrorSummary errors={errors} />
      {isLate && <Late run={run} last={last} />}
      <div class="beside">
        <Source run={run} step={step} value={valueShown(run, step, decisions)} />
        <div>
          <EarlierRounds run={run} step={step} rounds={props.rounds} />
          {decisions.map((decision) => (
            <DecisionCard run={run} step={step} decision={decision} />
          ))}
          {isOpen && !awaitsAnother ? (
            <DecisionForm {...props} step={step} />
          ) : (
            <section class="card">
              <h2>The model’s answer</h2>
              {isOpen && (
                <p class="notice">
                  {isOwnContested
                    ? 'You decided this before, so a different reviewer must hear the contest.'
                    : 'You have signed this. A different person must sign it too.'}
                </p>
              )}
              <Values fields={step.output.list} values={withQuotes(run, modelValueOf(run, step))} />
            </section>
          )}
        </div>
      </div>
    </Page>
  );
}

/** What is up for signing: the last person's value, else the model's. */
export function valueShown(run: Run, step: AiStep, decisions: RecordedDecision[]) {
  return decisions.at(-1)?.content?.value ?? modelValueOf(run, step) ?? {};
}

export function isWithoutDocument(run: Run): boolean {
  return originOf(run)?.isBorrowed === true && !run.borrowed;
}

function Late({ run, last }: { run: Run; last: RecordedDecision | undefined }) {
  const isOwn = last?.personId === useViewing().visitor?.session.personId;
  return (
    <div class="notice warn" role="alert" tabindex={-1} autofocus>
      <h2>{isOwn ? 'You had already decided this' : 'Your decision was not recorded'}</h2>
      {last ? (
        <>
          {last.name} {VERDICTS[last.verdict]} on <Moment at={last.decidedAt} client={run.client} />
          .
        </>
      ) : (
        'The item changed after you opened it. It is shown below as it is now.'
      )}
    </div>
  );
}

function whyAPerson({ run, signOff, decisions }: ReviewProps, step: AiStep): string {
  const asked = run.version.steps.get(signOff.step);
  const byRule = asked?.when.length
    ? 'This answer meets a condition for sign-off.'
    : 'Every answer of this kind is signed off by a person.';
  const second =
    decisions.length > 0 ? 'Yours is the second signature.' : 'Two different people must sign it.';
  return [
    isContest(signOff)
      ? 'The person contests the decision, and you had no part in it.'
      : (run.answers.get(step.name)?.reason?.message ?? byRule),
    ...(signOff.people > 1 ? [second] : []),
  ].join(' ');
}

function DecisionForm(props: ReviewProps & { step: AiStep }) {
  const { run, signOff, decisions, started, query, step, errors = {} } = props;
  const last = decisions.at(-1);
  const shown = valueShown(run, step, decisions);
  const form = props.form ?? formFrom(step.signed.list, withQuotes(run, shown));
  const score = scoreOf(step.criteria, shown);
  const canApprove = !isWithoutDocument(run);
  // A form that comes back with errors keeps its stamp, so correcting it cannot hide a change.
  const hidden = { started, seen: props.form?.seen ?? reviewStamp(run, decisions) };
  return (
    <Form action={to(`/review/${signOff.id}`, keptFilter(query))} class="card" hidden={hidden}>
      {/* Enter in a field presses a form's first button. Outside a dialog, this one does nothing. */}
      <button hidden formmethod="dialog" />
      <h2>{last ? 'The answer as signed' : 'The model’s answer'}</h2>
      <p class="notice warn">
        <strong>Why this needs you.</strong> {whyAPerson(props, step)}
      </p>
      {run.version.aboutPerson && (
        <p class="hint">
          The model can be wrong in ways that look convincing. Read the application yourself: the
          decision is yours.
        </p>
      )}
      {score !== undefined && (
        <p class="score">
          <strong>{score}</strong> out of 100, from the ratings below and the role’s weights
        </p>
      )}
      {canApprove ? (
        <AnswerControls
          fields={step.signed.list}
          form={form}
          errors={errors}
          shown={shown}
          secondOpinion={run.answers.get(step.secondOpinion ?? '')?.closedValues}
        />
      ) : (
        <p class="notice bad">
          {run.record.reason?.message} It cannot be approved until it is back as it was.
        </p>
      )}
      <TextArea
        name="reason"
        label="Reason"
        hint={
          run.client.policy.privileged
            ? 'Optional. It is stored, so do not quote the document.'
            : isContest(signOff)
              ? 'Needed. Say what you make of what the person says.'
              : 'Needed if you change or reject the answer.'
        }
        rows={2}
        value={form.reason}
        errors={errors}
        shortcut="r"
      />
      <div class="actions">
        {canApprove && (
          <button class="primary" name="action" value="approve" aria-keyshortcuts="Control+Enter">
            Approve
          </button>
        )}
        {!isContest(signOff) && (
          <button name="action" value="reject">
            Reject the answer
          </button>
        )}
      </div>
      <p class="hint">
        Approving signs exactly what is in this form.{' '}
        {isContest(signOff)
          ? 'It supersedes the earlier decision, and is sent on in its place.'
          : 'Rejecting discards the answer, and nothing that uses it is written.'}
      </p>
    </Form>
  );
}
