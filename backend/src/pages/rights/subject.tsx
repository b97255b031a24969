import type { Run } from '../../ledger/index.ts';
import {
  asJsonFile,
  eraseRuns,
  exportSubject,
  findSubjectRuns,
  heldAmong,
} from '../../rights/index.ts';
import { RelayError, digest } from '../../support/index.ts';
import { to } from '../paths.ts';
import { recordList } from '../scope.ts';
import type { Site, Visit } from '../site.tsx';
import { clientsWhere, notFound } from '../visitor.ts';
import { download } from './download.ts';
import { ConfirmErasure, Erased, FindSubject } from './subject-pages.tsx';

/** Stands for the runs that an operator was shown, so that no other is erased unseen. */
const stampOf = (runs: Run[]) => digest(runs.map(({ record }) => record.id).join());

// An identifier names someone, so it travels in forms and never in an address.
export function subjectRoutes(site: Site): void {
  function clientsOf({ visitor }: Visit) {
    const clients = clientsWhere(visitor, 'operator');
    if (clients.length === 0) throw notFound();
    return clients;
  }

  function askedIn(visit: Visit) {
    const client = clientsOf(visit).find(({ slug }) => slug === visit.form.client);
    if (!client) throw notFound();
    return { client, identifier: visit.form.identifier?.trim() ?? '' };
  }

  async function find(visit: Visit) {
    const { client, identifier } = askedIn(visit);
    const runs = await findSubjectRuns(site, client, identifier);
    await recordList(site, visit.visitor, runs);
    return { client, identifier, runs, held: await heldAmong(site, client, runs) };
  }

  site.get('/subjects', (visit) => <FindSubject clients={clientsOf(visit)} />);

  site.post('/subjects', async (visit) => {
    const clients = clientsOf(visit);
    if (askedIn(visit).identifier)
      return <FindSubject clients={clients} found={await find(visit)} />;
    const errors = { identifier: 'Give an address, a reference or a run’s id.' };
    return [422, <FindSubject clients={clients} errors={errors} />];
  });

  site.post('/subjects/export', async (visit) => {
    const { client, identifier } = askedIn(visit);
    const held = await exportSubject(site, client, identifier, visit.visitor.session.personId);
    return download(visit, 'subject-access', 'json', asJsonFile(held));
  });

  site.post('/subjects/confirm', async (visit) => {
    const found = await find(visit);
    if (found.runs.length === 0) return to('/subjects');
    return <ConfirmErasure found={found} seen={stampOf(found.runs)} />;
  });

  site.post('/subjects/erase', async (visit) => {
    const { client, identifier } = askedIn(visit);
    const runs = await findSubjectRuns(site, client, identifier);
    if (visit.form.seen !== stampOf(runs)) {
      throw new RelayError(
        'runs_changed',
        'This person’s runs are not those that you confirmed, so nothing more was erased.',
        'Look the person up again to see what is held now.',
      );
    }
    return <Erased {...await eraseRuns(site, client, runs, visit.visitor.session.personId)} />;
  });
}
