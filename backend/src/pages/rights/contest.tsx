import type { Run } from '../../ledger/index.ts';
import { contestDecision, obstacleToContest } from '../../rights/index.ts';
import { RelayError, errorFrom } from '../../support/index.ts';
import { ErrorSummary, type Errors, Form, TextArea } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { to } from '../paths.ts';
import { findRun, recordView } from '../scope.ts';
import type { Site, Visit } from '../site.tsx';
import { notFound } from '../visitor.ts';

const PATH = '/runs/:id/contest/:signOff';

export function contestRoutes(site: Site): void {
  const runOf = ({ visitor, params }: Visit) =>
    findRun(site, visitor, params.id, 'reviewer', 'operator');

  async function show({ visitor, params, form }: Visit, run: Run, errors: Errors = {}) {
    const signOff = run.signOffs.values().find(({ id }) => id === params.signOff);
    if (!signOff) throw notFound();
    const obstacle = obstacleToContest(run, signOff);
    if (obstacle) throw errorFrom(obstacle);
    await recordView(site, visitor, run);
    const here = to(`/runs/${run.record.id}`);
    return (
      <Page title="Record a contest" narrow>
        <Heading title="Record a contest" context={<RunName run={run} />} />
        <ErrorSummary errors={errors} />
        <Form action={`${here}/contest/${signOff.id}`} class="card">
          <p>
            The run goes back to the queue, for a reviewer who had no part in the decision. Theirs
            is added to the record, and is then sent on as the first was, even if it is the same.
          </p>
          <TextArea
            name="representations"
            label="What the person says"
            hint="In their own words, as far as you can. The reviewer reads this. The model does not."
            rows={8}
            value={form.representations}
            errors={errors}
          />
          <div class="actions">
            <button class="primary">Reopen the decision</button>
            <a href={`${here}/record`}>Cancel</a>
          </div>
        </Form>
      </Page>
    );
  }

  site.get(PATH, async (visit) => show(visit, await runOf(visit)));

  site.post(PATH, async (visit) => {
    const run = await runOf(visit);
    try {
      await contestDecision(site, run, {
        signOffId: visit.params.signOff ?? '',
        representations: visit.form.representations ?? '',
        personId: visit.visitor.session.personId,
      });
    } catch (error) {
      if (!(error instanceof RelayError) || error.problem.code !== 'bad_representations')
        throw error;
      return [422, await show(visit, run, { representations: error.message })];
    }
    return to(`/runs/${run.record.id}/record`, { done: 'contested' });
  });
}
