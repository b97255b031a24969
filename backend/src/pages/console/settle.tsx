import { labelFor } from '../../clients/index.ts';
import { type ExternalWrite, type Run, inputOf, originOf } from '../../ledger/index.ts';
import { onceEnded, settleWrite, unknownWritesOf } from '../../operations/index.ts';
import { STILL_IN_FLIGHT, bodyOf } from '../../steps/index.ts';
import { RelayError } from '../../support/index.ts';
import { ErrorSummary, type Errors, Form, Input, Radios } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { Moment } from '../kit/time.tsx';
import { Fact, Quoted } from '../kit/values.tsx';
import { to } from '../paths.ts';
import { findRun, recordView } from '../scope.ts';
import type { Answer, Fields, Site, Visit } from '../site.tsx';

/** The refusals that belong beside a control. Any other gets a page of its own. */
const CONTROLS = new Map([
  [STILL_IN_FLIGHT.code, 'finding'],
  ['bad_record_id', 'id'],
]);

export function settleRoutes(site: Site): void {
  const runOf = ({ visitor, params }: Visit) => findRun(site, visitor, params.id, 'operator');

  async function ask({ visitor, form }: Visit, run: Run, errors?: Errors): Promise<Answer> {
    const [write] = unknownWritesOf(run, site.clock());
    if (!write) return to(`/runs/${run.record.id}`);
    await recordView(site, visitor, run);
    const isInFlight = !(await onceEnded(site, write));
    return [errors ? 422 : 200, <Settle {...{ run, write, isInFlight, form, errors }} />];
  }

  site.get('/runs/:id/settle', async (visit) => ask(visit, await runOf(visit)));

  site.post('/runs/:id/settle', async (visit) => {
    const run = await runOf(visit);
    const { step = '', attempt, finding, id } = visit.form;
    const targetId = id?.trim();
    if (finding !== 'there' && finding !== 'absent') {
      return ask(visit, run, { finding: 'Say whether the record is there.' });
    }
    if (finding === 'absent' && targetId) {
      return ask(visit, run, { id: 'Remove the id, or say that the record is there.' });
    }
    const found = { step, attempt: Number(attempt), isThere: finding === 'there', targetId };
    try {
      await settleWrite(site, run, found, visit.visitor.session.personId);
    } catch (error) {
      if (!(error instanceof RelayError)) throw error;
      const { code, message, suggestion } = error.problem;
      const control = CONTROLS.get(code);
      if (!control) throw error;
      return ask(visit, run, { [control]: `${message} ${suggestion}` });
    }
    return to(`/runs/${run.record.id}`, { done: found.isThere ? 'found' : 'reissued' });
  });
}

interface SettleProps {
  run: Run;
  write: ExternalWrite;
  isInFlight: boolean;
  form: Fields;
  errors: Errors | undefined;
}

function Settle({ run, write, isInFlight, form, errors = {} }: SettleProps) {
  const here = to(`/runs/${run.record.id}`);
  const target = run.client.policy.targets[write.target]?.label ?? labelFor(write.target);
  const there = { value: 'there', label: 'It is there', hint: 'Nothing is sent. The run goes on.' };
  const absent = {
    value: 'absent',
    label: 'It is not: send it again',
    hint: 'If it is there after all, this makes a duplicate.',
  };
  return (
    <Page title="Did this write happen?" narrow>
      <ErrorSummary errors={errors} />
      <Heading title="Did this write happen?" context={<RunName run={run} />} />
      <section class="card">
        <h2>Look for this in {target}</h2>
        <p>{causeOf(write)} Allow for a search that is slow to show new records.</p>
        <dl class="facts">
          <Fact label="First tried">
            <Moment at={write.startedAt} client={run.client} />
          </Fact>
          {factsOf(run, write).map(([label, text]) => (
            <Fact label={label}>
              <Quoted>{text}</Quoted>
            </Fact>
          ))}
        </dl>
      </section>
      {isInFlight && (
        <p class="notice warn">
          <strong>{STILL_IN_FLIGHT.message}</strong> {STILL_IN_FLIGHT.suggestion}
        </p>
      )}
      <Form
        action={`${here}/settle`}
        class="card"
        hidden={{ step: write.step, attempt: String(write.attempt) }}
      >
        <Radios
          name="finding"
          label={`Is it in ${target}?`}
          options={isInFlight ? [there] : [there, absent]}
          value={form.finding}
          errors={errors}
        />
        <Input
          name="id"
          label="The record’s id (optional)"
          hint="If it is there. Later steps may use it."
          value={form.id}
          autocomplete="off"
          errors={errors}
        />
        <div class="actions">
          <button class="primary">Settle the write</button>
          <a href={here}>Cancel</a>
        </div>
      </Form>
    </Page>
  );
}

function causeOf({ state, reason }: ExternalWrite): string {
  if (state === 'claimed') return 'n8n took this write, and did not confirm it in time.';
  if (state === 'sending') return 'The backend that began this write never said how it ended.';
  return reason?.code === STILL_IN_FLIGHT.code
    ? 'Relay’s search has not found it.'
    : (reason?.message ?? '');
}

/** What helps to find the record. A privileged body is not fetched for this. */
function factsOf(run: Run, write: ExternalWrite): [label: string, text: string][] {
  const step = run.version.steps.get(write.step);
  const isAtHand = step?.kind === 'write' && inputOf(run) && !originOf(run)?.isBorrowed;
  const built = isAtHand ? bodyOf(run, step) : undefined;
  const { address, referenceField } = write.terms ?? {};
  const facts = Object.entries({
    ...(address !== undefined && { sent_to: address }),
    ...(referenceField !== undefined && { [referenceField]: write.key }),
    ...(built?.ok && built.body),
  });
  return facts.map(([name, value]) => [
    labelFor(name),
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);
}
