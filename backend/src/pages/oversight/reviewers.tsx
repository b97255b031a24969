import { HASTY_MS, reviewerRecords } from '../../oversight/index.ts';
import { runFilter } from '../console/run-filter.ts';
import { Filters } from '../kit/filters.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { Table } from '../kit/table.tsx';
import { duration } from '../kit/time.tsx';
import { to } from '../paths.ts';
import { processIn, scopeOf } from '../scope.ts';
import type { Site } from '../site.tsx';
import { PeriodSelect, Share } from './figures.tsx';
import { linksToScored } from './scored.tsx';
import { clientsThatMessage } from './suppressions.tsx';

export function reviewerRoutes(site: Site): void {
  site.get('/oversight', async (visit) => {
    const { visitor, query } = visit;
    const scope = await scopeOf(site, visit, 'operator', 'viewer');
    const rows = await reviewerRecords(site.database, runFilter(scope, query, site.clock()));
    const reports = await linksToScored(site, scope, '/oversight/fairness', 'Fairness');
    return (
      <Page title="Oversight">
        <Heading
          title="Oversight"
          context="Few overrides and short times can mean that answers are signed unread."
        >
          {reports}
          {clientsThatMessage(visitor).length > 0 && (
            <a class="button" href={to('/oversight/suppressions')}>
              Suppression list
            </a>
          )}
        </Heading>
        <Filters path="/oversight" scope={scope} query={query}>
          <PeriodSelect label="Decided" value={query.period} />
        </Filters>
        {rows.length > 0 ? (
          <Table
            caption="Override rate and review time by reviewer"
            rows={rows}
            columns={{
              Reviewer: ({ name }) => <bdi class="name">{name}</bdi>,
              Process: ({ processId }) => processIn(scope, processId).label,
              Overrides: (row) => <Share part={row.overrides} whole={row.decisions} />,
              'Median time': ({ medianMs }) => duration(medianMs),
              [`Under ${duration(HASTY_MS)}`]: (row) => (
                <Share part={row.hasty} whole={row.decisions} />
              ),
            }}
          />
        ) : (
          <p class="empty">Nobody has decided anything here.</p>
        )}
        <p class="hint">
          An override changes or rejects the model’s answer. Time runs from opening an item to
          signing it.
        </p>
      </Page>
    );
  });
}
