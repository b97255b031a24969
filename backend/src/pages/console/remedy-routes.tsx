import { z } from 'zod';
import { originalOf } from '../../ledger/index.ts';
import { allowMoreTime, closeByHand } from '../../operations/index.ts';
import { Form } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { to } from '../paths.ts';
import { findRun, recordView } from '../scope.ts';
import type { Site, Visit } from '../site.tsx';
import { notFound } from '../visitor.ts';

const originalSchema = z.object({ name: z.string().default('mail.eml'), base64: z.string() });

export function remedyRoutes(site: Site): void {
  const runOf = ({ visitor, params }: Visit) => findRun(site, visitor, params.id, 'operator');

  site.get('/runs/:id/close', async (visit) => {
    const run = await runOf(visit);
    await recordView(site, visit.visitor, run);
    const here = to(`/runs/${run.record.id}`);
    return (
      <Page title="Close this run?" narrow>
        <Heading title="Close this run?" context={<RunName run={run} />} />
        <Form action={`${here}/close`} class="card">
          <p>
            Close it once someone has dealt with it outside Relay. Its remaining steps will never
            happen, even if it is delivered again. This cannot be undone.
          </p>
          <div class="actions">
            <button class="primary">Close the run</button>
            <a href={here}>Cancel</a>
          </div>
        </Form>
      </Page>
    );
  });

  site.post('/runs/:id/close', async (visit) => {
    await closeByHand(site, await runOf(visit), visit.visitor.session.personId);
    return to('/attention', { done: 'closed' });
  });

  site.post('/runs/:id/extend', async (visit) => {
    const run = await runOf(visit);
    const signOff = run.signOffs.get(visit.form.step ?? '');
    if (!signOff) throw notFound();
    await allowMoreTime(site, run, signOff, visit.visitor.session.personId);
    return to('/attention', { done: 'extended' });
  });

  site.get('/runs/:id/original', async (visit) => {
    const run = await runOf(visit);
    const original = originalSchema.safeParse(await originalOf(site.database, run)).data;
    if (!original) throw notFound();
    await recordView(site, visit.visitor, run, 'original.downloaded');
    const name = `run-${run.record.id}${/\.\w{1,8}$/.exec(original.name)?.[0] ?? ''}`;
    visit.reply.header('content-disposition', `attachment; filename="${name}"`);
    return Buffer.from(original.base64, 'base64');
  });
}
