import { signedStep } from '../../clients/index.ts';
import { type Run, type SignOff, inputOf, modelValueOf } from '../../ledger/index.ts';
import { decide } from '../../signoff/decide.ts';
import { findSignOff } from '../../signoff/index.ts';
import { ErrorSummary, type Errors, Form, TextArea } from '../kit/form.tsx';
import { Page } from '../kit/layout.tsx';
import { nameOf } from '../kit/run-name.ts';
import { Quoted, Values } from '../kit/values.tsx';
import { to } from '../paths.ts';
import type { Fields, Site, Visit } from '../site.tsx';
import { clientOfProcess, notFound } from '../visitor.ts';
import { AnswerControl, errorsFrom, formFrom, valuesFrom } from './answer-form.tsx';

export function reviewRoutes(site: Site): void {
  async function find({ visitor, params }: Visit) {
    const item = await findSignOff(site.database, params.id ?? '');
    if (!item) throw notFound();
    const run = await site.ledger.load(
      clientOfProcess(visitor, item.processId, 'reviewer'),
      item.runId,
    );
    const signOff = run.signOffs.get(item.step);
    if (!signOff) throw notFound();
    return { run, signOff };
  }

  site.get('/review/:id', async (visit) => <Review {...await find(visit)} errors={{}} />);

  site.post('/review/:id', async (visit) => {
    const { run, signOff } = await find(visit);
    const { form, visitor } = visit;
    if (form.action !== 'approve' && form.action !== 'reject') throw notFound();
    const fields = signedStep(run.version, { of: signOff.answerStep }).output.list;
    const decided = await decide(site, run, {
      session: visitor.session,
      step: signOff.step,
      values: form.action === 'reject' ? null : valuesFrom(fields, form),
      seen: `${run.version.number}.0`,
      reviewMs: 0,
      reason: form.reason?.trim() ?? '',
    });
    if (decided.outcome === 'recorded') return to('/review', { mode: run.record.mode });
    if (decided.outcome === 'already_decided')
      return [409, <Review {...await find(visit)} errors={{}} />];
    const errors =
      decided.outcome === 'invalid'
        ? errorsFrom(decided.faults)
        : { reason: 'Say why you are changing or rejecting the answer.' };
    return [422, <Review run={run} signOff={signOff} form={form} errors={errors} />];
  });
}

interface ReviewProps {
  run: Run;
  signOff: SignOff;
  form?: Fields;
  errors: Errors;
}

function Review({ run, signOff, form, errors }: ReviewProps) {
  const step = signedStep(run.version, { of: signOff.answerStep });
  const shown = form ?? formFrom(step.output.list, modelValueOf(run, step) ?? {});
  const doubt = run.answers.get(step.name)?.reason?.message;
  return (
    <Page title="Review">
      <h1>
        <Quoted>{nameOf(run)}</Quoted>
      </h1>
      <ErrorSummary errors={errors} />
      <div class="beside">
        <section class="card">
          <h2>What came in</h2>
          <Values fields={run.version.input.list} values={inputOf(run) ?? {}} />
        </section>
        {signOff.verdict ? (
          <p class="notice">This has already been {signOff.verdict}.</p>
        ) : (
          <Form action={to(`/review/${signOff.id}`)} class="card">
            <h2>The model’s answer</h2>
            <p class="notice">{doubt ?? 'This answer needs a person’s sign-off.'}</p>
            {step.output.list.map((field) => (
              <AnswerControl field={field} form={shown} errors={errors} />
            ))}
            <TextArea
              name="reason"
              label="Reason"
              hint="Needed if you change or reject the answer."
              rows={2}
              value={shown.reason}
              errors={errors}
            />
            <div class="actions">
              <button class="primary" name="action" value="approve">
                Approve
              </button>
              <button name="action" value="reject">
                Reject
              </button>
            </div>
          </Form>
        )}
      </div>
    </Page>
  );
}
